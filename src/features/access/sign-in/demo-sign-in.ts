import type { Services } from "../../../engine/services.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import { denied } from "../../../kernel/refusal.ts";
import { type Role, STAFF_ROLES } from "../../../kernel/roles.ts";
import { People, type Person } from "../store/people.ts";
import { type Attempt, recordingFailure } from "./attempts.ts";
import { startSignIn } from "./sign-ins.ts";

export interface DemoStaff {
  readonly person: Person;
  readonly roles: readonly Role[];
}

export async function demoGroups(services: Services): Promise<HotelGroup[]> {
  if (services.settings.DEPLOYMENT === "real") return [];
  return (await services.directory.groups()).filter(({ isDemo }) => isDemo);
}

/** Those whom anyone may sign in as. A real group has none. */
export async function demoStaff({ settings, database }: Services, group: HotelGroup): Promise<DemoStaff[]> {
  if (!group.isDemo || settings.DEPLOYMENT === "real") return [];
  const people = new People(database(group.groupId));
  const [everyone, grants] = await Promise.all([people.all(), people.grants()]);
  const rolesOf = ({ personId }: Person): Role[] =>
    STAFF_ROLES.filter((role) => grants.some((grant) => grant.personId === personId && grant.role === role));
  return everyone
    .map((person) => ({ person, roles: rolesOf(person) }))
    .filter(({ person, roles }) => person.disabledAt === null && roles.length > 0)
    .filter(({ roles }) => settings.DEPLOYMENT === "local" || !roles.includes("admin"));
}

/** Gives the sign-in's Set-Cookie value. */
export async function signInToDemo(attempt: Attempt, personId: string): Promise<string> {
  const { services, request, group } = attempt;
  const person = await recordingFailure(attempt, "demo", async () => {
    const chosen = (await demoStaff(services, group)).find((staff) => staff.person.personId === personId);
    if (chosen === undefined) throw denied`That is not one of the demo's people.`;
    return chosen.person;
  });
  return startSignIn(services, request, { group, person, method: "demo" });
}
