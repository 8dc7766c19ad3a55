// What every operation that gives a person access needs.
import { z } from "zod";
import type { OperationContext, Requester } from "../../../engine/pipeline/operation.ts";
import type { Change } from "../../../engine/store/database.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import { slugField } from "../../../kernel/fields.ts";
import { keyedHash } from "../../../kernel/hashing.ts";
import { newId } from "../../../kernel/ids.ts";
import { conflict, denied, invalid } from "../../../kernel/refusal.ts";
import { type Grant, People, type Person } from "../store/people.ts";

export const propertiesField = z.array(slugField).min(1).max(1000);

export async function findOrAddPerson(
  email: string,
  name: string | undefined,
  { group, database, now, note }: OperationContext,
): Promise<{ person: Person; changes: Change[] }> {
  const people = new People(database);
  const known = await people.byEmail(email);
  const person = known ?? newPerson(group, email, now);
  note({ target: person.personId });
  if (person.disabledAt !== null) throw conflict`${email} is disabled. Enable them first.`;
  const rename = name === undefined ? [] : [people.update(person.personId, { name })];
  return {
    person: { ...person, name: name ?? person.name },
    changes: [...(known ? [people.stillEnabled(known.personId)] : people.add(person)), ...rename],
  };
}

export function newPerson(
  { groupId, hashKey }: HotelGroup,
  email: string | null,
  now: string,
  personId = newId("PER"),
): Person {
  const subject = keyedHash(hashKey, "subject", personId);
  return { groupId, personId, email, name: null, subject, createdAt: now, disabledAt: null };
}

export function refuseOwn({ caller }: Requester, person: Person): void {
  if (caller.personId === person.personId) {
    throw denied`An admin cannot change their own access. Ask another admin or the operator.`;
  }
}

export function requireGrantAllowed(
  { services }: Pick<Requester, "services">,
  { role, properties }: Pick<Grant, "role" | "properties">,
): void {
  if (role !== "admin") return;
  if (services.settings.DEPLOYMENT === "demo") throw denied`A demo deployment has no admins.`;
  if (properties !== null)
    throw invalid`An admin manages the whole group, so the role cannot be limited to some hotels.`;
}
