// What a yes on the consent page makes: a connection, which the client's tokens then stand for.

import { once } from "../../../engine/pipeline/once.ts";
import type { OperationContext, Requester } from "../../../engine/pipeline/operation.ts";
import {
  actionOf,
  type Note,
  resultOf,
  retryStale,
  runRecorded,
  type Work,
} from "../../../engine/pipeline/recorded.ts";
import type { Caller } from "../../../kernel/caller.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import { newId } from "../../../kernel/ids.ts";
import { linkNotUsable } from "../guest-links/rules.ts";
import { Credentials, type NewCredential } from "../store/credentials.ts";
import type { LinkedStay } from "../store/directory.ts";
import { GuestLinks } from "../store/guest-links.ts";
import { People } from "../store/people.ts";
import { isInForce } from "./connections.ts";
import { newPerson } from "./granting.ts";

export type Consent = Required<Pick<NewCredential, "label" | "toolsets" | "readOnly">>;

const CONNECT = "connection.create";

/** Gives the connection's id. It names no hotels, so it follows the person's grant as that changes. */
export async function connectStaff(
  { services, caller, reread, sendKey }: Omit<Requester<Caller>, "group">,
  consent: Consent,
): Promise<string> {
  const { groupId, personId, role } = caller;
  const outcome = await retryStale(caller, reread, (caller) =>
    runRecorded(services, actionOf(caller, CONNECT, consent), (note) =>
      once(services, { key: sendKey, caller, name: CONNECT, args: consent }, note, (note) => {
        const now = new Date().toISOString();
        const rights = { ...consent, personId, role, expiresAt: later(now, CONNECTION_DAYS * DAY_MS) };
        return planConnection({ database: services.database(groupId), now, note }, rights);
      }),
    ),
  );
  return resultOf<string>(outcome).result;
}

/** Gives the connection's id. Everyone who uses one link is the same guest, a person with no email. */
export async function connectGuest(
  { services, sendKey }: Pick<Requester, "services" | "sendKey">,
  { link, group }: LinkedStay,
  consent: Consent,
): Promise<string> {
  const { linkId, personId, propertyId, bookingId, expiresAt } = link;
  const now = new Date().toISOString();
  const person = newPerson(group, null, now, personId);
  const guest = {
    groupId: group.groupId,
    hashKey: group.hashKey,
    role: "guest",
    subject: person.subject,
    credentialId: linkId,
  } as const;
  const database = services.database(group.groupId);
  const links = new GuestLinks(services.wholeGroup(group.groupId));
  const people = new People(database);
  const plan = async (note: Note): Promise<Work<string>> => {
    note({ property: propertyId, booking: bookingId });
    if ((await links.findLive(linkId)) === undefined) throw linkNotUsable();
    const isNew = (await people.grants(personId)).length === 0;
    const addGuest = isNew ? [...people.add(person), people.setGrant(personId, "guest", [propertyId])] : [];
    const stay = { stayPropertyId: propertyId, stayBookingId: bookingId };
    const rights = { ...consent, ...stay, personId, role: "guest", expiresAt } as const;
    const work = await planConnection({ database, now, note }, rights);
    return { ...work, changes: [links.stillLive(linkId), ...addGuest, ...(work.changes ?? [])] };
  };
  const send = { key: sendKey, caller: guest, name: CONNECT, args: consent };
  const outcome = await runRecorded(services, actionOf(guest, CONNECT, consent), (note) =>
    once(services, send, note, plan),
  );
  return resultOf(outcome).result;
}

async function planConnection(
  { database, now, note }: Pick<OperationContext, "database" | "now" | "note">,
  rights: Omit<NewCredential, "credentialId" | "kind" | "createdAt">,
): Promise<Work<string>> {
  const credentials = new Credentials(database);
  const held = await credentials.ofPerson(rights.personId);
  const live = held.filter((credential) => credential.kind === "oauth" && isInForce(credential));
  const displaced = live.toReversed().slice(MAX_CONNECTIONS[rights.role === "guest" ? "guest" : "staff"] - 1);
  const credentialId = newId("CON");
  const access = `${rights.toolsets.join(", ")}${rights.readOnly ? "; read-only" : ""}`;
  note({ target: credentialId, detail: `${access}${displaced.length > 0 ? "; ended the oldest" : ""}` });
  return {
    result: credentialId,
    changes: [
      ...displaced.flatMap((oldest) => credentials.revoke(oldest.credentialId, now)),
      credentials.add({ ...rights, credentialId, kind: "oauth", createdAt: now }),
    ],
    changesAccess: displaced.length > 0,
  };
}

/** After this long a member of staff signs in again, so that leaving the company's directory takes effect. */
export const CONNECTION_DAYS = 90;

/** Each connection has a rate limit of its own, so a person's are bounded. One more ends the oldest. */
const MAX_CONNECTIONS = { staff: 20, guest: 5 } as const;
