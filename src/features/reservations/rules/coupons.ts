import { formatMinor } from "../../../kernel/money.ts";
import { conflict, invalid } from "../../../kernel/refusal.ts";
import type { Coupon } from "../store/coupons.ts";

export type CouponTerms = Omit<Coupon, "groupId" | "propertyId" | "code">;

/** A percentage is rounded to the nearest minor unit, a half in the guest's favour. It never passes the price. */
export function discountOf(coupon: Pick<CouponTerms, "percent" | "amountMinor">, priceMinor: number): number {
  if (coupon.percent === null) return Math.min(coupon.amountMinor ?? 0, priceMinor);
  return Number((BigInt(priceMinor) * BigInt(coupon.percent) + 50n) / 100n);
}

/** `today` is the hotel's date. The first and last dates and the minimum are all included. */
export function requireUsable(
  coupon: CouponTerms,
  sale: { today: string; priceMinor: number; currency: string },
): void {
  const { firstDate, lastDate, minimumMinor, maxUses } = coupon;
  if (firstDate !== null && sale.today < firstDate)
    throw invalid`This coupon cannot be used before ${firstDate}.`;
  if (lastDate !== null && sale.today > lastDate)
    throw invalid`This coupon has expired: its last day was ${lastDate}.`;
  if (minimumMinor !== null && sale.priceMinor < minimumMinor) {
    throw invalid`This coupon needs a price of at least ${formatMinor(minimumMinor, sale.currency)}.`;
  }
  if (maxUses !== null && coupon.uses >= maxUses) throw conflict`This coupon has been used up.`;
}
