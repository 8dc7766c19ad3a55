import { defineRead } from "../../../engine/tools/define.ts";
import { everyone, integer, nullable, text } from "../../../engine/tools/shapes.ts";
import { emailField } from "../../../kernel/fields.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { findMember } from "../points.ts";
import { Loyalty } from "../store/loyalty.ts";

export const checkLoyalty = defineRead({
  name: "check_loyalty",
  title: "Check loyalty points",
  description: "Shows a loyalty member's points and tier. A guest sees only their own.",
  toolset: "reservations",
  listedWith: ["members"],
  permission: "loyalty:read",
  refusals: ["not_found"],
  input: { guest_email: emailField.optional().describe("The member's email. A guest can leave it out.") },
  output: {
    points_balance: everyone(integer, "What can be spent now."),
    tier: everyone(text),
    as_of: everyone(nullable(text), "When the members were last imported."),
  },
  example: { guest_email: "amara.okafor@example.com" },

  async run({ guest_email }, context) {
    const { guest } = context.caller;
    if (guest === null && guest_email === undefined) throw invalid`Give guest_email, the member's email.`;
    const ownEmail = guest?.kind === "email" ? guest.email : undefined;
    const [member, asOf] = await Promise.all([
      findMember(guest_email ?? ownEmail, context),
      new Loyalty(context.scope).asOf(),
    ]);
    return { output: { points_balance: member.balance, tier: member.tier, as_of: asOf } };
  },
});
