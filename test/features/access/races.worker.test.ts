import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { asOperator, perform } from "../../../src/engine/pipeline/operation.ts";
import { invitePerson } from "../../../src/features/access/operations/invitations.ts";
import { createKey, rotateKey } from "../../../src/features/access/operations/keys.ts";
import { addPerson, revokeRole } from "../../../src/features/access/operations/people.ts";
import { startSignIn } from "../../../src/features/access/sign-in/sign-ins.ts";
import { People } from "../../../src/features/access/store/people.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { atConsole } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { BASE_URL } from "../../support/worker/http.ts";
import { isSignedIn } from "../../support/worker/sign-in.ts";

const email = "dee@example.com";
const DISABLE = ["/people/disable", { email }];
const DEMOTE = ["/people/revoke", { email, role: "manager" }];

/** A manager, and an operator whose first plan is overtaken by another request just before it commits. */
async function overtakenBy([path, body]) {
  const group = await newGroup();
  const key = await group.api("POST", "/keys", { email, role: "manager" });
  const services = servicesOf(env);
  let overtaking: Promise<unknown> | undefined;
  const commit = async (entry) => {
    overtaking ??= group.api("POST", path, body);
    await overtaking;
    return services.commit(entry);
  };
  return { group, key, operator: await asOperator({ ...services, commit }, group.id) };
}

async function signIn({ services, group }) {
  const person = await new People(services.database(group.groupId)).byEmail(email);
  return startSignIn(services, new Request(BASE_URL), { group, person, method: "passkey" });
}

test.each([
  ["a key", (operator) => perform(operator, createKey, { email, role: "manager" }), /disabled/],
  ["an import key", (operator) => perform(operator, createKey, { email, role: "importer" }), /disabled/],
  ["a rotated key", (operator, { id }) => perform(operator, rotateKey, { key: id }), /revoked/],
  ["an invitation", (operator) => perform(operator, invitePerson, { email }), /disabled/],
  ["a role", (operator) => perform(operator, addPerson, { email, role: "finance" }), /disabled/],
  ["a sign-in", signIn, /no staff access/],
])("%s is refused while its person is being disabled", async (_, make, reason) => {
  const { operator, key } = await overtakenBy(DISABLE);
  await expect(make(operator, key)).rejects.toThrow(reason);
});

test.each([
  ["a rotated key", (operator, { id }) => perform(operator, rotateKey, { key: id }), /revoked/],
  ["an invitation", (operator) => perform(operator, invitePerson, { email }), /no staff role/],
  ["a sign-in", signIn, /no staff access/],
])("%s is refused while its person is losing their role", async (_, make, reason) => {
  const { operator, key } = await overtakenBy(DEMOTE);
  await expect(make(operator, key)).rejects.toThrow(reason);
});

test("losing both roles at once ends the sign-in for good", async () => {
  const { group, operator } = await overtakenBy(DEMOTE);
  const browser = await atConsole(group, "finance", { email });
  await perform(operator, revokeRole, { email, role: "finance" });
  await group.api("POST", "/people", { email, role: "finance" });
  expect(await isSignedIn(browser, group)).toBe(false);
});
