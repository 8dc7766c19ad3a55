// Keys that people make for themselves. None takes a holder, so nobody can be shown another person's key.

import { z } from "zod";
import { defineOperation, type OperationContext } from "../../../engine/pipeline/operation.ts";
import type { Work } from "../../../engine/pipeline/recorded.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import { nameField } from "../../../kernel/fields.ts";
import { conflict, denied, notFound } from "../../../kernel/refusal.ts";
import { IMPORTER, ROLE_NAMES, STAFF_ROLES, TOOL_ROLES } from "../../../kernel/roles.ts";
import { hotelsOf, requireHotels } from "../../hotels/index.ts";
import { Credentials } from "../store/credentials.ts";
import { type Grant, People } from "../store/people.ts";
import { isInForce } from "./connections.ts";
import { propertiesField } from "./granting.ts";
import { type IssuedKey, mint, planRotation, toolsetsFor } from "./keys.ts";

/** The most that a key in one of the person's roles can have. */
export interface KeyRights {
  readonly role: Grant["role"];
  readonly hotels: readonly { readonly id: string; readonly name: string }[];
  readonly toolsets: readonly string[];
}

/** Each key has a rate limit of its own, so a person's are bounded. */
const MAX_KEYS = 20;
const MAX_DAYS = 365;

const keyRole = z.enum(TOOL_ROLES).exclude(["guest"]);

export const listKeyRights = defineOperation({
  name: "key.rights",
  who: STAFF_ROLES,
  input: {},
  async run(_, context) {
    const [grants, hotels] = await Promise.all([ownGrants(context), hotelsOf(context.database).all()]);
    const rights = grants
      .filter(({ role }) => keyRole.safeParse(role).success)
      .map(
        ({ role, properties }): KeyRights => ({
          role,
          hotels: hotels
            .filter(({ propertyId }) => properties?.includes(propertyId) ?? true)
            .map(({ propertyId, name }) => ({ id: propertyId, name })),
          toolsets: context.services.catalogue.toolsetsOf(role),
        }),
      );
    return { result: rights };
  },
});

/** It always expires, since leaving the company's directory does not end a key. */
export const createOwnKey = defineOperation({
  name: "key.create",
  who: STAFF_ROLES,
  input: {
    role: keyRole,
    label: nameField,
    properties: propertiesField.optional(),
    toolsets: z.array(z.string().max(64)).min(1, "tick at least one").max(20),
    read_only: z.boolean().default(false),
    days: z.number().int().min(1).max(MAX_DAYS),
  },
  async run({ role, label, properties, toolsets, read_only, days }, context) {
    const grant = (await ownGrants(context)).find((held) => held.role === role);
    if (grant === undefined) throw denied`You do not hold the role ${ROLE_NAMES[role]}.`;
    const foreign = properties?.find((id) => grant.properties?.includes(id) === false);
    if (foreign) throw denied`You are not ${ROLE_NAMES[role]} at ${foreign}.`;
    await requireHotels(context.database, properties ?? []);
    return planOwnKey(context, {
      role,
      label,
      properties: properties ?? grant.properties,
      toolsets: toolsetsFor(context, role, toolsets),
      readOnly: read_only,
      expiresAt: later(context.now, days * DAY_MS),
    });
  },
});

export const createImportKey = defineOperation({
  name: "key.create",
  who: ["admin"],
  input: { label: nameField, properties: propertiesField.optional() },
  async run({ label, properties = null }, context) {
    await requireHotels(context.database, properties ?? []);
    return planOwnKey(context, { role: IMPORTER, label, properties, toolsets: [], readOnly: false });
  },
});

export const rotateOwnKey = defineOperation({
  name: "key.rotate",
  who: STAFF_ROLES,
  input: { id: z.string() },
  async run({ id }, context) {
    const key = await new Credentials(context.database).find(id);
    if (key?.kind !== "key" || key.personId !== context.caller.personId)
      throw notFound`You have no such key.`;
    context.note({ target: id });
    // An import key rests on no grant, so nothing else would keep it within the person's rights.
    if (key.role === IMPORTER && !(await ownGrants(context)).some(({ role }) => role === "admin"))
      throw denied`Only an admin or the operator rotates an import key.`;
    return planRotation(key, context);
  },
});

function ownGrants({ database, caller }: OperationContext): Promise<Grant[]> {
  return new People(database).grants(caller.personId ?? "");
}

/** Needs no guard on the grant: losing a role or a hotel raises the access version, which makes this plan stale. */
async function planOwnKey(
  context: OperationContext,
  rights: Omit<Parameters<typeof mint>[1], "personId">,
): Promise<Work<IssuedKey>> {
  const personId = context.caller.personId ?? "";
  const credentials = new Credentials(context.database);
  const held = await credentials.ofPerson(personId);
  if (held.filter((key) => key.kind === "key" && isInForce(key)).length >= MAX_KEYS)
    throw conflict`You already have ${MAX_KEYS} keys. Disconnect one under Connections first.`;
  const { issued, change } = mint(context, { ...rights, personId });
  return { result: issued, changes: [credentials.stillCounts(personId, held.length), change] };
}
