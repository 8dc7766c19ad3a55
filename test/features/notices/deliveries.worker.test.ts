import { expect, test } from "vitest";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { advanceClock, setClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { tryAdmin } from "../../support/worker/http.ts";
import { fakeAddresses, ringUntil } from "../../support/worker/outbox.ts";

/** A group with one notice that was given up at its first try. */
async function withFailure(status = 410) {
  setClock("2031-06-02T10:00:00Z");
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
  const chat = await fakeAddresses().webhook(group);
  chat.answer = () => new Response(null, { status });
  const desk = await group.as("front_desk");
  await desk.call("create_booking_request", { booking_id: "B-1", kind: "other", details: "A cot" });
  const listed = async () => (await group.api("GET", "/deliveries")).deliveries;
  const until = (deliveries) =>
    ringUntil(group, async () => expect(await listed()).toMatchObject(deliveries));
  await until([{ status: "failed" }]);
  const [failed] = await listed();
  const history = async () =>
    (await group.records())
      .filter(({ target }) => target === failed.id)
      .map(({ tool, status, detail }) => `${tool} ${status} ${detail}`);
  return { group, chat, failed, until, history, path: `/groups/${group.id}/deliveries/${failed.id}` };
}

const codeOf = ({ body }) => body.error?.code ?? "ok";

test.each([404, 410])("HTTP %i is given up at once, recorded and listed", async (status) => {
  const { chat, failed, history } = await withFailure(status);
  expect(failed).toEqual({
    id: expect.stringMatching(/^EFF-/),
    what: "Announcement: Other request waiting for a decision at Beach Hotel",
    queued_at: "2031-06-02T10:00:00.000Z",
    status: "failed",
    last_failure: `The address answered HTTP ${status}.`,
    next_try_at: null,
  });
  expect(await history()).toEqual(["notice.send error given up"]);
  expect(chat.bodies).toHaveLength(1);
});

test("a retry has 24 hours of its own, and cannot be retried or dismissed meanwhile", async () => {
  const { chat, path, until } = await withFailure();
  advanceClock(2 * DAY_MS);
  chat.answer = () => new Response(null, { status: 500 });
  expect(codeOf(await tryAdmin("POST", `${path}/retry`))).toBe("ok");
  await until([{ status: "queued", last_failure: "The address answered HTTP 500." }]);
  expect(codeOf(await tryAdmin("POST", `${path}/retry`))).toBe("conflict");
  expect(codeOf(await tryAdmin("DELETE", path))).toBe("conflict");
});

test("of retries and dismissals at the same moment, one counts", async () => {
  const { path } = await withFailure();
  const both = () => [tryAdmin("POST", `${path}/retry`), tryAdmin("DELETE", path)];
  const codes = (await Promise.all([...both(), ...both()])).map(codeOf);
  expect(codes.filter((code) => code === "ok")).toHaveLength(1);
});

test("another group neither sees a delivery nor reaches it", async () => {
  const { failed, until } = await withFailure();
  const other = await newGroup();
  const path = `/groups/${other.id}/deliveries/${failed.id}`;
  expect(await other.api("GET", "/deliveries")).toEqual({ deliveries: [] });
  expect(codeOf(await tryAdmin("POST", `${path}/retry`))).toBe("not_found");
  expect(codeOf(await tryAdmin("DELETE", path))).toBe("not_found");
  await until([failed]);
});

test.each([
  ["retry", 2, ["delivery.retry ok done", "notice.send ok delivered"]],
  ["dismiss", 1, ["delivery.dismiss ok done"]],
])("the admin is told of a failure, sees its cause, and can %s it", async (button, tries, records) => {
  const { group, chat, until, history } = await withFailure();
  expect((await (await atConsole(group, "manager")).get("admin/deliveries")).status).toBe(403);
  const admin = await atConsole(group, "admin");
  const home = async () => (await admin.get(`/console/${group.id}`)).text;
  expect(await home()).toContain("Something could not be delivered");
  const page = await admin.get("admin/deliveries");
  expect(page.text).toMatch(/Other request waiting .* Failed The address answered HTTP 410/);
  expect(page.html).not.toContain("secret-path");

  chat.answer = () => new Response("ok");
  const { action, fields } = formOn(page, button);
  expect((await admin.post(action, fields)).status).toBe(200);
  await until([]);
  expect(chat.bodies).toHaveLength(tries);
  expect((await history()).slice(1)).toEqual(records);
  expect((await admin.get("admin/deliveries")).text).toContain("Everything has been delivered");
  expect(await home()).not.toContain("could not be delivered");
});
