import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { callInConsole } from "../../../src/engine/pipeline/call.ts";
import { resultOf } from "../../../src/engine/pipeline/recorded.ts";
import { consoleCallerOf } from "../../../src/features/access/callers.ts";
import { GUEST_TRIES_PER_MINUTE } from "../../../src/features/access/guest-links/linked-stay.ts";
import { createGuestLink } from "../../../src/features/access/tools/create-guest-link.ts";
import { endGuestLinks } from "../../../src/features/access/tools/end-guest-links.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { connect } from "../../support/worker/assistant.ts";
import { advanceClock, setClock } from "../../support/worker/clock.ts";
import { newBrowser } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { authorize, openConsent, statusOfCall } from "../../support/worker/oauth.ts";

async function withLink() {
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }, { booking_id: "B-2" }] });
  const services = servicesOf(env);
  async function use(tool, args = {}, grant = { role: "front_desk", properties: null }) {
    const signedIn = {
      group: await services.directory.group(group.id),
      person: { personId: "PER-DESK", subject: "desk" },
      signIn: { signInId: "SIN-1" },
    };
    const caller = consoleCallerOf(signedIn, grant, services);
    return resultOf(await callInConsole(services, tool, { caller, args: { booking_id: "B-1", ...args } }))
      .result;
  }
  return { group, use, link: await use(createGuestLink) };
}

/** A browser at an address of its own, so that tests do not share their tries. */
function guestBrowser() {
  const browser = newBrowser();
  const headers = { "CF-Connecting-IP": crypto.randomUUID() };
  return {
    get: (path) => browser.visit(path, { headers }),
    post: (path, form) => browser.post(path, form, headers),
  };
}

test("a link makes its holder the guest of that stay only", async () => {
  const { group, link } = await withLink();
  const browser = guestBrowser();
  expect((await browser.get(new URL(link.url).pathname)).text).toContain("Your stay at Beach Hotel");
  const guest = await connect({ key: (await authorize(browser, { role: "guest" })).access_token });
  await guest.call("create_booking_request", { booking_id: "B-1", kind: "other", details: "A cot, please." });
  expect(await guest.refusal("lookup_booking", { booking_id: "B-2" })).toMatch(/^not_found/);
  const records = await group.records();
  expect(records.find(({ tool }) => tool === "connection.create")).toMatchObject({
    role: "guest",
    booking: "B-1",
  });
});

test("a guest who came by a link is not among the group's people", async () => {
  const { group, link } = await withLink();
  await group.api("POST", "/people", { email: "mo@example.com", role: "manager" });
  expect(await statusOfCall(await authorize(guestBrowser(), { role: "guest", code: link.code }))).toBe(200);
  expect((await group.api("GET", "/people")).people.map(({ email }) => email)).toEqual(["mo@example.com"]);
});

test("a code is pasted as a link or typed loosely, and a sixth device ends the first", async () => {
  const { link } = await withLink();
  const loose = link.code.toLowerCase().replaceAll("-", " ").replaceAll("0", "o");
  const devices = [];
  for (const code of [link.url, loose, ...Array(4).fill(link.code)]) {
    devices.push(await authorize(guestBrowser(), { role: "guest", code }));
  }
  expect(await Promise.all(devices.map((device) => statusOfCall(device)))).toEqual([
    401, 200, 200, 200, 200, 200,
  ]);
});

test.each(
  Object.entries({
    "the desk ending it": ({ use }) => use(endGuestLinks),
    "a changed email": ({ group }) =>
      group.addBookings([{ booking_id: "B-1", guest_email: "new@example.com" }]),
    expiry: ({ link }) => setClock(link.expires_at),
  }),
)("after %s, the connection is over and the link looks like one that never was", async (_, end) => {
  const stay = await withLink();
  const { code, expires_at } = stay.link;
  setClock(Date.parse(expires_at) - 600_000);
  const tokens = await authorize(guestBrowser(), { role: "guest", code });
  await stay.group.addBookings([
    { booking_id: "B-1", room: "300" },
    { booking_id: "B-2", guest_email: "b@example.com" },
  ]);
  expect(await statusOfCall(tokens)).toBe(200);
  await end(stay);
  expect(await statusOfCall(tokens)).toBe(401);
  expect((await tokens.refresh()).error).toBe("invalid_grant");

  const browser = guestBrowser();
  const { html } = await browser.get("/stay/AAAA-BBBB-CCCC-DDDD");
  expect(await browser.get(`/stay/${code}`)).toMatchObject({ status: 404, html });
  const refused = await (await openConsent(browser)).answer({ role: "guest", code });
  expect(refused).toMatchObject({ status: 404, text: expect.stringContaining("does not work") });
});

test("guessing is limited for each address, and then even the right code must wait", async () => {
  const { link } = await withLink();
  advanceClock(60_000);
  const guesser = guestBrowser();
  for (let tries = 0; tries < GUEST_TRIES_PER_MINUTE; tries++) {
    expect((await guesser.get(`/stay/GUESS${tries}`)).status).toBe(404);
  }
  expect((await guesser.get(`/stay/${link.code}`)).status).toBe(429);
  expect((await (await openConsent(guesser)).answer({ role: "guest", code: link.code })).status).toBe(429);
  expect((await guestBrowser().get(`/stay/${link.code}`)).status).toBe(200);
});

test("a link is shown once, and made only by the desk or a manager of its hotel", async () => {
  const { use } = await withLink();
  await expect(use(createGuestLink)).rejects.toThrow("shown only once");
  await expect(use(createGuestLink, {}, { role: "finance", properties: null })).rejects.toThrow("may not");
  await expect(use(endGuestLinks, {}, { role: "manager", properties: ["lodge"] })).rejects.toThrow("No such");
});
