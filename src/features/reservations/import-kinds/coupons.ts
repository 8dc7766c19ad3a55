import { z } from "zod";
import { amount, date, field, hotelCurrency, wholeNumber } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { slugField } from "../../../kernel/fields.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { coupons } from "../schema.ts";

const codeField = z
  .string()
  .toUpperCase()
  .regex(/^[A-Z0-9][A-Z0-9_-]{0,39}$/, "use up to 40 letters, digits and hyphens, such as WELCOME10");

export const couponsKind = defineKind({
  name: "coupons",
  perHotel: true,
  table: coupons,
  columns: {
    property: { type: field(slugField) },
    code: { type: field(codeField), required: true },
    percent: { type: wholeNumber(100, { least: 1 }) },
    amount: { type: amount },
    first_date: { type: date },
    last_date: { type: date },
    minimum: { type: amount },
    max_uses: { type: wholeNumber(1_000_000) },
    currency: { type: hotelCurrency },
  },
  period: { start: "first_date", end: "last_date" },
  check(coupon) {
    const { first_date, last_date } = coupon;
    const discounts = [coupon.percent, coupon.amount].filter((value) => typeof value === "number");
    if (discounts.length !== 1) throw invalid`give exactly one of percent and amount`;
    if (coupon.amount === 0) throw invalid`amount: must be above zero`;
    if (first_date && last_date && last_date < first_date) throw invalid`last_date is before first_date`;
  },
});
