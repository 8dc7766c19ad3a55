// Holds a service request against the stay, the hotel's programme and the other bookings.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { laterOf } from "../../../kernel/dates.ts";
import { conflict, invalid } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { Activities } from "../../activities/index.ts";
import { type Booking, type KnownRoom, type Occupancy, Rooms } from "../../bookings/index.ts";
import {
  activityAskedFor,
  changedDates,
  firstClash,
  hasArrived,
  judgeActivity,
  type Particulars,
  requireDay,
  requireDuringStay,
} from "./rules.ts";

export interface Assessment {
  readonly warnings: readonly Sentence[];
  /** For staff, where a room must be found. The booked type comes first. */
  readonly freeRooms?: readonly KnownRoom[];
}

export interface ServiceAsk {
  readonly booking: Booking;
  readonly details: string;
  readonly asked: Particulars;
  readonly today: string;
}

export type Assess = (ask: ServiceAsk, context: ToolContext) => Promise<Assessment>;

const MAX_ROOMS_SUGGESTED = 6;

export const assessLateCheckout: Assess = async ({ booking, asked }, { scope }) => {
  const { checkOut } = booking;
  requireDay(asked, checkOut, say`ends`);
  const others = await new Rooms(scope).sharing(booking, { checkIn: checkOut, checkOut });
  return {
    warnings: others.some(({ checkIn }) => checkIn === checkOut)
      ? [say`The room is needed for an arrival that day.`]
      : [],
  };
};

export const assessEarlyCheckin: Assess = async ({ booking, asked, today }, { scope }) => {
  const { checkIn } = booking;
  if (hasArrived(booking, today))
    throw conflict`This stay began on ${checkIn}, so it is too late for an early check-in.`;
  requireDay(asked, checkIn, say`begins`);
  const others = await new Rooms(scope).sharing(booking, { checkIn, checkOut: checkIn });
  return {
    warnings: others.some(({ checkOut }) => checkOut === checkIn)
      ? [say`The room is occupied the night before.`]
      : [],
  };
};

export const assessActivity: Assess = async ({ booking, details, asked, today }, { scope }) => {
  requireDuringStay(asked, booking, today);
  const activity = activityAskedFor(asked, details, await new Activities(scope).allAt(booking.hotel));
  return { warnings: judgeActivity(activity, asked, booking, today) };
};

export const assessDateChange: Assess = async (ask, context) => {
  const { booking, asked, today } = ask;
  if (asked.check_in === undefined && asked.check_out === undefined)
    return { warnings: [say`It gives no new dates, so the room was not checked.`] };
  const wanted = changedDates(asked, booking, today);
  const adds = wanted.checkIn < booking.checkIn || wanted.checkOut > booking.checkOut;
  if (!adds) return { warnings: [] };
  const isExtension = wanted.checkIn === booking.checkIn;
  const added = isExtension ? { ...wanted, checkIn: booking.checkOut } : wanted;
  if (asked.room !== undefined && !isSameRoom(asked.room, booking.room))
    return assessRoom(ask, added, context);
  if (booking.room === null)
    return { warnings: [say`The booking has no room yet, so it is not known whether the hotel has space.`] };
  const clash = firstClash(wanted, booking, await new Rooms(context.scope).sharing(booking, wanted));
  if (clash === undefined) return { warnings: [] };
  const next =
    context.caller.guest === null
      ? suggest(await new Rooms(context.scope).known(booking, added), booking)
      : say`Ask the front desk, with the kind other, whether another room can be had.`;
  throw conflict`The room is taken on the night of ${clash}. ${next}`;
};

export const assessRoomChange: Assess = (ask, context) => {
  const { booking, asked, today } = ask;
  requireDuringStay(asked, booking, today);
  if (isSameRoom(asked.room, booking.room) && context.caller.guest === null)
    throw invalid`The booking is already in that room.`;
  return assessRoom(
    ask,
    {
      checkIn: asked.date ?? laterOf(booking.checkIn, today),
      checkOut: booking.checkOut,
    },
    context,
  );
};

async function assessRoom(
  { booking, asked }: ServiceAsk,
  nights: Occupancy,
  { scope, caller }: ToolContext,
): Promise<Assessment> {
  // Or a guest could find out which rooms are empty.
  if (caller.guest !== null) return { warnings: [say`Staff will see whether a room is free.`] };
  const rooms = await new Rooms(scope).known(booking, nights);
  const wanted = rooms.find(({ room }) => isSameRoom(asked.room, room));
  if (wanted?.isFree === false)
    throw conflict`Room ${wanted.room} is taken for some of those nights. ${suggest(rooms, booking)}`;
  const isUnknown = asked.room !== undefined && wanted === undefined;
  return {
    warnings: [
      ...(isUnknown ? [say`No recent booking names that room, so check that it exists.`] : []),
      say`A room that looks free here may be out of order, or kept for a booking that has none yet. Check the PMS.`,
    ],
    freeRooms: freeAmong(rooms, booking),
  };
}

function freeAmong(rooms: readonly KnownRoom[], { room: own, roomType }: Booking): KnownRoom[] {
  const isLike = (room: KnownRoom): number => Number(room.roomType === roomType);
  return rooms
    .filter(({ room, isFree }) => isFree && !isSameRoom(room, own))
    .sort((a, b) => isLike(b) - isLike(a))
    .slice(0, MAX_ROOMS_SUGGESTED);
}

function suggest(rooms: readonly KnownRoom[], booking: Booking): Sentence {
  const free = freeAmong(rooms, booking).map(({ room }) => room);
  return free.length > 0
    ? say`These look free: ${free.join(", ")}. The request can name one of them as its room.`
    : say`No other room that we know of looks free.`;
}

function isSameRoom(one: string | undefined, other: string | null): boolean {
  const plain = (room: string): string => room.replace(/^0+/, "").toLowerCase();
  return one !== undefined && other !== null && plain(one) === plain(other);
}
