import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import type { Booking } from "../bookings/index.ts";
import { hasDeparted, isPast } from "./rules/offers.ts";
import { Coupons } from "./store/coupons.ts";
import { Inventory } from "./store/inventory.ts";
import { Loyalty } from "./store/loyalty.ts";
import type { Reserved } from "./store/reservations.ts";

/** What must hold for a lapsed booking to have its room or seats, coupon and points again. undefined if one is gone. */
export async function conditionsToRetake(
  booking: Booking,
  reserved: Reserved,
  { scope, now }: Pick<ToolContext, "scope" | "now">,
): Promise<Change[] | undefined> {
  const { couponCode, points } = reserved.reservation;
  const place = await placeFor(booking, reserved, new Inventory(scope), now);
  const coupon = couponCode === null ? undefined : await new Coupons(scope).find(booking.hotel, couponCode);
  const member = points > 0 ? await new Loyalty(scope).find(booking.guestEmail ?? "") : undefined;
  const isCouponGone = coupon !== undefined && coupon.maxUses !== null && coupon.uses >= coupon.maxUses;
  if (place === undefined || isCouponGone || (member?.balance ?? 0) < points) return undefined;
  return [
    ...place,
    ...(coupon ? [new Coupons(scope).hasUseLeft(coupon)] : []),
    ...(member ? [new Loyalty(scope).covers(member, points)] : []),
  ];
}

async function placeFor(
  booking: Booking,
  { reservation: { kind, item }, travelers }: Reserved,
  inventory: Inventory,
  now: string,
): Promise<Change[] | undefined> {
  const { hotel } = booking;
  if (kind === "stay") {
    const [stay] = await inventory.stays([hotel], booking, item);
    return stay && stay.roomsLeft > 0 && !isPast(booking.checkIn, hotel, now)
      ? [inventory.roomIsFree(stay)]
      : undefined;
  }
  const journey = await inventory.journey(hotel, item);
  const seats = travelers.flatMap(({ seat }) => seat ?? []);
  if (journey === undefined || hasDeparted(journey, hotel, now) || journey.seatsLeft < travelers.length)
    return undefined;
  if (!seats.every((seat) => journey.freeSeats.includes(seat))) return undefined;
  return [
    inventory.seatsAreFree(journey, travelers.length),
    ...seats.map((seat) => inventory.seatIsFree(journey, seat)),
  ];
}
