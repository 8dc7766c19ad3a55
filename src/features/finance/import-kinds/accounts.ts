import { exactText, freeText, oneOf } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { HAND_MADE_ACCOUNTS } from "../layouts/books.ts";
import { ACCOUNT_PURPOSES, ACCOUNT_TYPES } from "../rules/records.ts";
import { accounts } from "../schema.ts";

export const accountsKind = defineKind({
  name: "accounts",
  perHotel: false,
  table: accounts,
  columns: {
    code: { type: exactText(64), required: true },
    name: { type: freeText(200), required: true },
    type: { type: oneOf(ACCOUNT_TYPES), required: true },
    purpose: { type: oneOf(ACCOUNT_PURPOSES), hasPlaceholders: true },
  },
  handMade: HAND_MADE_ACCOUNTS,
});
