import { TENDERS } from "../../../domain/finance/records.ts";
import { exactText, freeText, oneOf, signedAmount, wholeNumber, yesOrNo } from "../../cells.ts";
import type { Kind } from "../../kind.ts";
import { hotelTime } from "../../time-cells.ts";
import { currency, property } from "./shared.ts";

/** A row is one payment of a check. */
export const posChecks: Kind<"pos_checks"> = {
  name: "pos_checks",
  perHotel: true,
  key: ["property", "closed_at", "outlet", "check_number", "tender", "part"],
  columns: {
    property,
    closed_at: { type: hotelTime, required: true },
    outlet: { type: freeText(200), required: true },
    check_number: { type: exactText(64), required: true },
    tender: { type: oneOf(TENDERS), required: true },
    part: { type: wholeNumber(9999, { least: 1 }) },
    amount: { type: signedAmount, required: true },
    tax: { type: signedAmount },
    tip: { type: signedAmount, default: 0 },
    room: { type: exactText(64), hasPlaceholders: true },
    voided: { type: yesOrNo, default: false, hasPlaceholders: true },
    currency,
  },
  numbered: { column: "part" },
  mainAmount: "amount",
  mayBeEmpty: true,
};
