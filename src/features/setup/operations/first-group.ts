import { z } from "zod";
import { defineOperation, OPERATOR, perform } from "../../../engine/pipeline/operation.ts";
import type { Services } from "../../../engine/services.ts";
import { emailField, nameField, slugField } from "../../../kernel/fields.ts";
import { conflict, type Refusal } from "../../../kernel/refusal.ts";
import { validate } from "../../../kernel/validate.ts";
import { invitePerson } from "../../access/index.ts";
import { founderOf, recordGroup } from "../../hotels/index.ts";
import { STILL_NO_GROUP } from "../store.ts";

const firstGroup = z.strictObject({
  group_name: nameField,
  group_id: z.string().trim().toLowerCase().pipe(slugField),
  name: nameField,
  email: emailField,
});

export function alreadySetUp(): Refusal {
  return conflict`This server is already set up, so the link no longer works. Sign in, or ask its admin for an invitation.`;
}

/** Gives the address of the admin's invitation. A form that is sent twice gets the same one. */
export async function makeFirstGroup(services: Services, typed: unknown, sendKey?: string): Promise<string> {
  // Both refusals come before the operation, whose record would start a log for a group that is never made.
  const input = validate(firstGroup, typed);
  if ((await services.directory.groups()).some(({ groupId }) => groupId !== input.group_id))
    throw alreadySetUp();
  const founder = await founderOf(services, { id: input.group_id, name: input.group_name });
  return (await perform({ ...founder, sendKey }, setUpGroup, input)).url;
}

/** One batch, so that the link is never spent on a group that has no admin. */
const setUpGroup = defineOperation({
  name: "group.set_up",
  who: OPERATOR,
  input: firstGroup.shape,
  async run({ group_id, group_name, name, email }, context) {
    if ((await context.services.directory.groups()).length > 0) throw alreadySetUp();
    const group = await recordGroup.run({ id: group_id, name: group_name }, context);
    const admin = await invitePerson.run({ email, name, role: "admin" }, context);
    return { ...admin, changes: [STILL_NO_GROUP, ...(group.changes ?? []), ...(admin.changes ?? [])] };
  },
});
