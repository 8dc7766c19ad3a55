import { exactText, freeText, oneOf } from "../../../engine/importing/cells.ts";
import type { Kind } from "../../../engine/importing/kind.ts";
import { HAND_MADE_ACCOUNTS } from "../layouts/books.ts";
import { ACCOUNT_PURPOSES, ACCOUNT_TYPES } from "../rules/records.ts";

export const accounts: Kind<"accounts"> = {
  name: "accounts",
  perHotel: false,
  key: ["code"],
  columns: {
    code: { type: exactText(64), required: true },
    name: { type: freeText(200), required: true },
    type: { type: oneOf(ACCOUNT_TYPES), required: true },
    purpose: { type: oneOf(ACCOUNT_PURPOSES), hasPlaceholders: true },
  },
  handMade: HAND_MADE_ACCOUNTS,
};
