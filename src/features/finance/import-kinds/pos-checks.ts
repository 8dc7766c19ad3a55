import {
  freeText,
  label,
  oneOf,
  serialNumber,
  signedAmount,
  wholeNumber,
  yesOrNo,
} from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { hotelTime } from "../../../engine/importing/time-cells.ts";
import { addDays } from "../../../kernel/dates.ts";
import { HAND_MADE_POS_CHECKS, POS_LAYOUTS } from "../layouts/pos-checks.ts";
import { TENDERS } from "../rules/records.ts";
import { posPayments } from "../schema.ts";
import { currency, property } from "./columns.ts";

const NEVER_PAID = /^(void(ed)?|denied|declined|cancell?ed|error)$/i;

function nightOf(closedAt: string): string {
  return addDays(closedAt.slice(0, 10), closedAt.slice(11) < "05:00" ? -1 : 0);
}

/** A row is one payment of a check. */
export const posChecksKind = defineKind({
  name: "pos_checks",
  perHotel: true,
  table: posPayments,
  columns: {
    property,
    closed_at: { type: hotelTime, required: true },
    outlet: { type: freeText(200), required: true },
    check_number: { type: serialNumber(64), required: true },
    tender: { type: oneOf(TENDERS), required: true },
    part: { type: wholeNumber(9999, { least: 1 }) },
    amount: { type: signedAmount, required: true },
    tax: { type: signedAmount },
    tip: { type: signedAmount, default: 0 },
    room: { type: label(64), hasPlaceholders: true },
    voided: { type: yesOrNo, default: false, hasPlaceholders: true },
    currency,
  },
  // Counted over a night and not a minute, so that a later closing with the same part is the check reopened.
  numbered: { column: "part", countedAs: ({ closed_at }) => ({ closed_at: nightOf(String(closed_at)) }) },
  mainAmount: "amount",
  mayBeEmpty: true,
  layouts: POS_LAYOUTS,
  handMade: HAND_MADE_POS_CHECKS,
  inputs: {
    total: { type: signedAmount, standsFor: "amount" },
    gratuity: { type: signedAmount },
    other_tender: { type: oneOf(TENDERS) },
    status: { type: freeText(200) },
  },

  combine(row) {
    const [total, gratuity] = [row.amount("total"), row.amount("gratuity")];
    const tip = (row.amount("tip") ?? 0) + (gratuity ?? 0);
    const isRoomCharge = row.text("tender").toLowerCase() === "other" && row.text("other_tender") === "room";
    return {
      // A total has the tax and the tip in it, whatever the file's amount has.
      amount: total === undefined ? undefined : total - tip,
      tip: gratuity === undefined ? undefined : tip,
      tender: isRoomCharge ? "room" : undefined,
      voided: NEVER_PAID.test(row.text("status")) ? "true" : undefined,
    };
  },
});
