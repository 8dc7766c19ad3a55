// What a running deployment needs before anyone can use it.
import { setTimeout } from "node:timers/promises";
import { type AdminApi, groupPath } from "../api.ts";
import { Failure, messageOf } from "../failure.ts";
import { progress } from "../output.ts";

/** A new domain waits for its certificate. */
const READY_TRIES = 60;
/** The old version may answer for some seconds. */
const NEW_KEY_TRIES = 8;
const RETRY_MS = 3000;

export interface FirstAdmin {
  readonly group: string;
  readonly groupName?: string | undefined;
  readonly admin: string;
}

type Group = Readonly<{ id: string }>;
type Person = Readonly<{ email: string | null; state: string; grants: readonly { role: string }[] }>;

export async function untilAnswering(api: AdminApi): Promise<Group[]> {
  for (let tries = 1; ; tries++) {
    try {
      return (await api.request<{ groups: Group[] }>("GET", "/groups")).groups;
    } catch (error) {
      if (tries === 1) progress(`Waiting for ${api.url}…`);
      const isWrongKey = error instanceof Failure && error.code === "denied";
      if (tries >= (isWrongKey ? NEW_KEY_TRIES : READY_TRIES)) {
        throw new Failure(
          "unavailable",
          `The Worker is uploaded, but: ${messageOf(error)} Try "hotel-tools doctor --url ${api.url}", then run this again.`,
        );
      }
      await setTimeout(RETRY_MS);
    }
  }
}

/** Gives the invitation's link, or null where that person is an admin already or has an open link. */
export async function inviteFirstAdmin(
  api: AdminApi,
  groups: readonly Group[],
  { group, groupName = group, admin }: FirstAdmin,
): Promise<string | null> {
  if (!groups.some(({ id }) => id === group))
    await api.request("POST", "/groups", { id: group, name: groupName });
  const { people } = await api.request<{ people: Person[] }>("GET", groupPath(group, "people"));
  const person = people.find(({ email }) => email === admin.toLowerCase());
  if (person?.grants.some(({ role }) => role === "admin")) return null;
  // A second link would end the one that was already sent.
  if (person?.state === "invited") return null;
  return (
    await api.request<{ url: string }>("POST", groupPath(group, "invitations"), {
      email: admin,
      role: "admin",
    })
  ).url;
}
