import type { ToolContext } from "../../../engine/tools/define.ts";
import { businessDate } from "../../../kernel/dates.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { holds } from "../../../kernel/roles.ts";
import { joinSentences, type Sentence, say } from "../../../kernel/sentence.ts";
import type { Booking } from "../../bookings/index.ts";
import type { RequestKind } from "../kind.ts";
import { stateOf } from "../statuses.ts";
import type { HotelRequest } from "../store/requests.ts";
import { bookingOf } from "../tools/find-request.ts";
import {
  type Assess,
  type Assessment,
  assessActivity,
  assessDateChange,
  assessEarlyCheckin,
  assessLateCheckout,
  assessRoomChange,
} from "./assess.ts";
import { cancellingWarnings } from "./cancelling.ts";
import { requireOpenStay } from "./rules.ts";

interface Service {
  readonly name: string;
  /** Left out where anything may be asked, even after the stay. */
  readonly assess?: Assess;
  /** Set where doing it means changing the booking, which only the PMS can. */
  readonly isDoneInPms?: true;
}

const SERVICES: Readonly<Record<string, Service>> = {
  late_checkout: { name: "Late check-out", assess: assessLateCheckout },
  early_checkin: { name: "Early check-in", assess: assessEarlyCheckin },
  activity: { name: "Activity", assess: assessActivity },
  date_change: { name: "Date change", assess: assessDateChange, isDoneInPms: true },
  room_change: { name: "Room change", assess: assessRoomChange, isDoneInPms: true },
  other: { name: "Other request" },
};

export const SERVICE_KINDS: readonly RequestKind[] = Object.entries(SERVICES).map(([kind, { name }]) => ({
  kind,
  name,
  see: ["guest", "front_desk", "manager", "finance"],
  grant: ["front_desk", "manager"],
  post: [],
  ...(kind === "other" && { isOnlyWords: true }),
  warning: warningOn,
}));

/** Throws a refusal for what is impossible. */
export async function assessService(
  { kind, details, particulars }: Pick<HotelRequest, "kind" | "details" | "particulars">,
  booking: Booking,
  context: ToolContext,
): Promise<Assessment> {
  const assess = SERVICES[kind]?.assess;
  if (assess === undefined) return { warnings: cancellingWarnings(details, booking) };
  const today = businessDate(context.now, booking.hotel);
  requireOpenStay(booking, today);
  return assess({ booking, details, asked: particulars ?? {}, today }, context);
}

/** What whoever completes it must still do. */
export function leftToDo({ kind }: Pick<HotelRequest, "kind">): Sentence | null {
  return SERVICES[kind]?.isDoneInPms
    ? say`Marking it done does not change the booking. Change it in the PMS, and it shows here after the next sync or import.`
    : null;
}

/** As things stand now, since other bookings have come and gone. What would be refused is a warning. */
export async function reassess(
  request: HotelRequest,
  context: ToolContext,
): Promise<Assessment & { readonly obstacle?: Sentence }> {
  const booking = await bookingOf(request, context);
  return assessService(request, booking, context).catch((error) => {
    if (error instanceof Refusal) return { warnings: [error.advice], obstacle: error.advice };
    throw error;
  });
}

async function warningOn(request: HotelRequest, context: ToolContext): Promise<Sentence | null> {
  if (stateOf(request.status) !== "waiting" || !holds(context.caller.role, "bookings:read")) return null;
  const { warnings, freeRooms = [] } = await reassess(request, context);
  const rooms =
    freeRooms.length > 0
      ? say`These rooms look free: ${freeRooms.map(({ room }) => room).join(", ")}.`
      : null;
  const all = [rooms, ...warnings, leftToDo(request)].filter((part) => part !== null);
  return all.length > 0 ? joinSentences(all) : null;
}
