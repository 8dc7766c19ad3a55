import { z } from "zod";
import type { FolioLine } from "../../../connectors/pms/pms.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { nameField } from "../../../kernel/fields.ts";
import { conflict, invalid, notFound } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { type Property, propertyArgument } from "../../hotels/index.ts";
import type { FolioItem, HotelRequest } from "../../requests/index.ts";
import { feedsFor, type HotelDay } from "../checks/morning-check.ts";
import { chargeLeftOf, findingsAmong, roomCharges, roomChecksOn, signerOf } from "../checks/room-charges.ts";
import { mayBeReopened, REOPENED_OR_SPLIT } from "../rules/closings.ts";
import { checkNumbersIn, isNamedIn, isSameNumber, numberKey } from "../rules/pos-checks.ts";
import type { RoomChargeFinding } from "../rules/room-charge-findings.ts";
import type { RoomCheck } from "../rules/room-charges.ts";
import { holderOf, type RoomStay } from "../rules/room-stays.ts";
import { Finance } from "../store/feeds.ts";
import { isFixRequest } from "../store/proposals.ts";
import { dateArgument, findHotelDay, roomArgument } from "../tools/hotel-day.ts";
import { defineProposal } from "./define-proposal.ts";
import type { Draft } from "./drafting.ts";

interface CheckNamed {
  readonly outlet?: string | undefined;
  readonly checkNumber: string;
  readonly room?: string | undefined;
}

export const proposeFolioCharge = defineProposal({
  name: "propose_folio_charge",
  title: "Propose a folio charge",
  description:
    "Asks a person to approve posting a POS check that is missing from a folio. The server works out the amount and the VAT.",
  input: {
    property: propertyArgument,
    check_number: z.string().trim().min(1).max(64),
    outlet: nameField.optional().describe("Needed only when two outlets share the number."),
    date: dateArgument,
    room: roomArgument.optional().describe("Default: the room that the check was signed to."),
  },
  example: { property: "cape-harbour", check_number: "50608", reason: "It never reached the PMS." },

  draft: async ({ check_number, outlet, room, ...input }, context) =>
    draftFolioCharge(
      await findHotelDay(input, context),
      { checkNumber: check_number, outlet, room },
      context,
    ),
});

export async function draftFolioCharge(
  day: HotelDay,
  named: CheckNamed,
  context: ToolContext,
): Promise<Draft> {
  const { hotel, date } = day;
  const check = await findCheck(day, named, context);
  const [found] = await findingsAmong([check], hotel, context);
  if (found && mayBeReopened(check))
    throw conflict`No charge can be worked out for that check. ${REOPENED_OR_SPLIT}`;
  if (!found?.split) throw conflict`That check is already on a folio. It must not be posted twice.`;
  const room = named.room ?? found.room;
  if (room === null)
    throw invalid`The POS does not say which room owes this. Add room, from the signed slip.`;
  const stay = signerOf(check, room, await new Finance(context.scope, hotel).roomStays(date));
  const { outlet, checkNumber, closedAt } = check;
  return {
    hotel,
    subject: found.exceptionId,
    amountMinor: found.amountMinor,
    fix: { kind: "folio_charge", date, outlet, checkNumber, closedAt, room, ...found.split },
    consequences: [whoPays(room, stay), ...cautionsOn(found, room, day)],
    follows: found.spent,
    preconditions: [],
  };
}

async function findCheck(day: HotelDay, named: CheckNamed, context: ToolContext): Promise<RoomCheck> {
  const { gap } = await feedsFor(roomCharges, day, context);
  const checks = gap?.summary ?? (await roomChecksOn(day, context));
  if (!Array.isArray(checks)) throw notFound`${checks} So no charge can be proposed for that day.`;
  const { outlet, checkNumber } = named;
  const [check, ...others] = checks
    .filter((candidate) => isSameNumber(candidate.checkNumber, checkNumber))
    .filter(({ outlet: own }) => outlet === undefined || (isNamedIn(own, outlet) && isNamedIn(outlet, own)));
  if (check === undefined) throw notFound`No such check was signed to a room on ${day.date}.`;
  if (others.length > 0) {
    const outlets = [check, ...others].map((candidate) => candidate.outlet).join(", ");
    throw invalid`Several outlets have that check number. Add outlet, one of: ${outlets}.`;
  }
  return check;
}

function whoPays(room: string, stay: RoomStay | undefined): Sentence {
  if (stay === undefined) return say`No one booking here held room ${room} then. Make sure of the folio.`;
  return stay.status === "checked_out"
    ? say`Booking ${stay.bookingId} held room ${room} then and has checked out. Post it to that folio, not to the room's present guest.`
    : say`It goes on the folio of booking ${stay.bookingId}, which held room ${room} then.`;
}

function cautionsOn(
  { check, problem, room: signed, spent = [] }: RoomChargeFinding,
  room: string,
  { hotel }: HotelDay,
): Sentence[] {
  const hasNoTax = hotel.vatBasisPoints === null && check.payments.some(({ taxMinor }) => taxMinor === null);
  return [
    signed !== null &&
      !isSameNumber(signed, room) &&
      say`The check was signed to room ${signed}, not ${room}.`,
    problem === "short" && say`Part of the check is posted. The rest takes its share of the VAT and the tip.`,
    spent.length > 0 &&
      say`${spent.join(", ")} was marked posted for this check, and the PMS does not show it all. Look at the folio first.`,
    hasNoTax && say`The POS gives no tax and the hotel has no VAT rate, so no VAT is split out.`,
  ].filter((caution) => caution !== false);
}

export async function chargeOnFolio(
  request: HotelRequest,
  hotel: Property,
  { scope }: Pick<ToolContext, "scope">,
): Promise<FolioItem | Sentence> {
  if (!isFixRequest(request) || request.fix.kind !== "folio_charge") return say`It is no folio charge.`;
  const { date, outlet, checkNumber, closedAt, room } = request.fix;
  const inRoom = (await new Finance(scope, hotel).roomStays(date)).filter((stay) =>
    isSameNumber(stay.room, room),
  );
  const stay = holderOf(inRoom, date, closedAt);
  if (stay === undefined)
    return say`No one booking held room ${room} then, so a person must choose the folio.`;
  const { subject, amountMinor, fix } = request;
  const left = await chargeLeftOf({ subject, amountMinor, fix }, hotel, { scope });
  const isThisCheck = (line: FolioLine): boolean =>
    line.date >= date &&
    checkNumbersIn({ checkNumber: null, ...line, room }).includes(numberKey(checkNumber));
  return {
    bookingId: stay.bookingId,
    amountMinor,
    text: `${outlet} check ${checkNumber} ${request.requestId}`,
    obstacleIn: (lines) =>
      left.amountMinor < amountMinor || lines.some(isThisCheck)
        ? say`The PMS already has a line for this check, or the check has changed. Post only what is still owed, by hand.`
        : undefined,
  };
}
