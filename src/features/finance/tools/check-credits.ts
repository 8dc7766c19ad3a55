import { integer, money, staff, text } from "../../../engine/tools/shapes.ts";
import { money as moneyOf } from "../../../kernel/money.ts";
import { credits } from "../checks/posted-credits.ts";
import { defineCheck } from "./define-check.ts";

export const checkCredits = defineCheck({
  check: credits,
  title: "Check credits",
  description: "Finds credits granted in the last 31 days that are not on a folio as granted.",
  totals: {
    fields: { from: staff(text), credits: staff(integer), granted: staff(money) },
    values: ({ from, count, grantedMinor }, { hotel }) => ({
      from,
      credits: count,
      granted: moneyOf(grantedMinor, hotel.currency),
    }),
  },
  exception: {
    fields: {
      credit_id: staff(text),
      booking_id: staff(text),
      granted_on: staff(text),
      granted: staff(money),
      posted: staff(money),
    },
    values: ({ credit, postedMinor }, { hotel }) => ({
      credit_id: credit.requestId,
      booking_id: credit.bookingId,
      granted_on: credit.grantedOn,
      granted: moneyOf(credit.amountMinor, hotel.currency),
      posted: moneyOf(postedMinor, hotel.currency),
    }),
  },
});
