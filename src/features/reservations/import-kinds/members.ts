import { field, freeText, wholeNumber } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { emailField } from "../../../kernel/fields.ts";
import { members } from "../schema.ts";

export const membersKind = defineKind({
  name: "members",
  perHotel: false,
  table: members,
  columns: {
    email: { type: field(emailField), required: true },
    name: { type: freeText(200) },
    tier: { type: freeText(64), required: true },
    points: { type: wholeNumber(100_000_000), required: true },
  },
});
