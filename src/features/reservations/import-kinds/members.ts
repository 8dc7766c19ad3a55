import { field, freeText, wholeNumber } from "../../../engine/importing/cells.ts";
import type { Kind } from "../../../engine/importing/kind.ts";
import { emailField } from "../../../kernel/fields.ts";

export const members: Kind<"members"> = {
  name: "members",
  perHotel: false,
  key: ["email"],
  columns: {
    email: { type: field(emailField), required: true },
    name: { type: freeText(200) },
    tier: { type: freeText(64), required: true },
    points: { type: wholeNumber(100_000_000), required: true },
  },
};
