import { z } from "zod";
import { defineRead } from "../../../engine/tools/define.ts";
import { flag, list, money, record, text } from "../../../engine/tools/shapes.ts";
import { dateField } from "../../../kernel/fields.ts";
import { money as inCurrency } from "../../../kernel/money.ts";
import { Staff } from "../../access/index.ts";
import { findHotel, propertyArgument } from "../../hotels/index.ts";
import { Controls } from "../store/controls.ts";
import { periodOf } from "./period.ts";
import { auditor } from "./report-view.ts";

const MAX_CREDITS = 500;

const creditFields = {
  request_id: auditor(text),
  property: auditor(text),
  booking_id: auditor(text),
  asked_by: auditor(text),
  amount: auditor(money),
  granted_at: auditor(text),
};

export const showApprovedCredits = defineRead({
  name: "show_approved_credits",
  title: "Show an approver's credits",
  description: "Lists the credits that one row of the control report's credits by approver adds up.",
  toolset: "console",
  permission: "audit:read",
  refusals: ["not_found"],
  input: {
    person_id: z.string().max(64),
    currency: z.string().length(3),
    property: propertyArgument,
    from: dateField.optional(),
    to: dateField.optional(),
  },
  output: { approver: auditor(text), credits: auditor(list(record(creditFields))), is_cut: auditor(flag) },
  example: { person_id: "PER-7G2M9X4KQ1TB", currency: "USD" },

  async run({ person_id, currency, property, ...dates }, context) {
    const { scope, now } = context;
    const hotel = property === undefined ? undefined : await findHotel(property, context);
    const found = await new Controls(scope, hotel).approvedBy(
      person_id,
      currency,
      periodOf(dates, now),
      MAX_CREDITS + 1,
    );
    // Only someone who approved at the auditor's hotels is named.
    const named = found.flatMap(({ personId }) => [personId, person_id]);
    const names = await new Staff(scope).namesOf([...new Set(named)]);
    const credits = found.slice(0, MAX_CREDITS).map((credit) => ({
      request_id: credit.requestId,
      property: credit.propertyId,
      booking_id: credit.bookingId ?? "",
      asked_by: names.get(credit.personId) ?? credit.personId,
      amount: inCurrency(credit.amountMinor, credit.currency),
      granted_at: credit.grantedAt,
    }));
    return {
      output: {
        approver: names.get(person_id) ?? "this person",
        credits,
        is_cut: found.length > MAX_CREDITS,
      },
    };
  },
});
