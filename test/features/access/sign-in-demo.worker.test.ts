import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { createGroup } from "../../../src/features/hotels/operations/groups.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { newGroup } from "../../support/worker/group.ts";
import { admin, BASE_URL, send } from "../../support/worker/http.ts";

const add = (id, role) =>
  admin("POST", `/groups/${id}/people`, { email: `${role}@example.com`, name: `The ${role}`, role });

async function offer(DEPLOYMENT, groupId, person) {
  const bindings = { ...env, DEPLOYMENT };
  const page = await (await send("/sign-in", {}, bindings)).text();
  const init = { method: "POST", headers: { Origin: BASE_URL }, body: `person=${person.id}` };
  const { status } = await send(`/sign-in/${groupId}/demo`, init, bindings);
  return { isListed: page.includes(person.id), signsIn: status === 303 };
}

const OPEN = { isListed: true, signsIn: true };
const CLOSED = { isListed: false, signsIn: false };

test("one click signs in the demo's staff: an admin only locally, and nobody in a real deployment", async () => {
  const id = `g-${crypto.randomUUID()}`;
  await createGroup(servicesOf(env), { id, name: "Demo" }, { demo: { guestEmail: null } });
  const [manager, groupAdmin, guest] = [
    await add(id, "manager"),
    await add(id, "admin"),
    await add(id, "guest"),
  ];

  expect(await offer("local", id, groupAdmin)).toEqual(OPEN);
  expect(await offer("local", id, guest)).toEqual(CLOSED);
  expect(await offer("demo", id, manager)).toEqual(OPEN);
  expect(await offer("demo", id, groupAdmin)).toEqual(CLOSED);
  expect(await offer("real", id, manager)).toEqual(CLOSED);
});

test("a real group is not listed, and has no one-click sign-in even locally", async () => {
  const { id } = await newGroup();
  expect(await offer("local", id, await add(id, "manager"))).toEqual(CLOSED);
  expect(await (await send("/sign-in")).text()).not.toContain(id);
});
