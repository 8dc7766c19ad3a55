import { env } from "cloudflare:workers";
import { expect, onTestFinished, vi } from "vitest";
import { STRIPE_TIMEOUT_MS } from "../../../src/connectors/stripe/index.ts";
import { newFakeStripe } from "../stripe.ts";
import { advanceClock, setClock } from "./clock.ts";
import { atConsole, formOn, newBrowser } from "./console.ts";
import { newGroup } from "./group.ts";
import { send } from "./http.ts";
import { alarmOf, ringUntil } from "./outbox.ts";

const NIGHT = { property: "beach", date: "2040-03-14", room_type: "King", capacity: 2 };
const HOTEL = { id: "beach", name: "Beach Hotel", time_zone: "America/New_York", rooms: 10 };

/** Ada holds the one room of `beach`, whose Stripe account is a fake in place of `fetch`, under a stopped clock. */
export async function payingHotel({ currency = "USD", rate = "100.05" } = {}) {
  setClock("2040-03-01T17:00:00Z");
  const group = await newGroup({ hotels: ["beach", "lodge"].map((id) => ({ ...HOTEL, id, currency })) });
  const fakes = new Map();
  const notices = [];
  const stub = vi.spyOn(globalThis, "fetch").mockImplementation(async (address, init) => {
    const request = new Request(address, init);
    const fake = fakes.get(new URL(request.url).origin);
    if (fake) return fake.fetch(request);
    notices.push(await request.text());
    return new Response("ok");
  });
  onTestFinished(async () => {
    // The hotel would otherwise be polled, and its effects tried, during a later test.
    for (const table of ["payment_accounts", "effects"])
      await env.DB.prepare(`DELETE FROM ${table} WHERE hotel_group_id = ?`).bind(group.id).run();
    stub.mockRestore();
  });

  async function connect(property) {
    const [fake, base_url] = [newFakeStripe(), `https://${property}.${group.id}.stripe.example`];
    fakes.set(base_url, fake);
    const { credentials } = fake;
    fake.webhookUrl = (
      await group.api("PUT", `/payments/${property}`, { credentials, base_url })
    ).webhook_url;
    return fake;
  }
  const fake = await connect("beach");
  await group.api("PUT", "/webhook", { url: `https://chat.example/${group.id}`, format: "slack" });
  await group.load("allotments", [{ ...NIGHT, rooms: 1, rate }]);
  const [guest, desk] = [await group.as("guest"), await group.as("front_desk")];
  const browser = newBrowser();
  let manager = null;

  const hotel = {
    group,
    fake,
    guest,
    desk,
    browser,
    connect,
    /** As `fake.failNext`, but the wait for a request that hangs is cut short. */
    failNext(fault, options) {
      fake.failNext(fault, options);
      if (fault === "hang") cutWaitsShort();
    },
    async book(traveler_name, traveler_email) {
      const stay = { property: "beach", check_in: NIGHT.date, check_out: "2040-03-15", adults: 1 };
      const [{ offer_id }] = (await desk.call("search_hotels", stay)).offers;
      return (await desk.call("create_booking", { offer_id, traveler_name, traveler_email })).booking_id;
    },
    shown: () => guest.call("get_booking", { booking_id: hotel.booking_id }),
    link: async () =>
      (await guest.call("pay_booking", { booking_id: hotel.booking_id, method: "link" })).payment_url,
    /** The pay page's button. Its answer waits for the outbox, and `meanwhile` runs between rings. */
    async press(url, meanwhile = () => {}) {
      let page = null;
      const pressed = browser.post(url).then((answer) => {
        page = answer;
      });
      await hotel.until(async () => {
        await meanwhile();
        expect(page).not.toBeNull();
      });
      await pressed;
      return page;
    },
    /** Takes the guest as far as Stripe's page. Gives our link. */
    async start() {
      const url = await hotel.link();
      expect(await hotel.press(url)).toMatchObject({ status: 303, location: fake.sessions.at(-1)?.url });
      await hotel.idle();
      return url;
    },
    /** Gives the status of our answer to an event. `signer` is the account that sends it. */
    async deliver(event, { signer = fake, ...options } = {}) {
      const request = signer.signed(event, options);
      const init = { method: "POST", headers: request.headers, body: await request.text() };
      return (await send(request.url, init)).status;
    },
    async manager() {
      manager ??= { ...(await group.as("manager")), browser: await atConsole(group, "manager") };
      return manager;
    },
    async approve({ request_id }) {
      const { browser: own } = await hotel.manager();
      const { action, fields } = formOn(await own.get(`requests/${request_id}`), "approve");
      expect((await own.post(action, fields)).status).toBe(200);
    },
    /** A change that one manager asks for and another approves. */
    async change(tool, args) {
      const asked = { booking_id: hotel.booking_id, reason: "Plans changed.", ...args };
      await hotel.approve(await (await hotel.manager()).call(tool, asked));
    },
    rows: async (table) =>
      (await env.DB.prepare(`SELECT * FROM ${table} WHERE hotel_group_id = ?`).bind(group.id).all()).results,

    /** Rings what is due, with the clock stopped, until `check` passes. */
    until: (check) => ringUntil(group, check),
    /** The same, while the clock jumps from one alarm to the next. */
    eventually: (check) =>
      ringUntil(group, async () => {
        try {
          return await check();
        } catch (error) {
          vi.setSystemTime(Math.max(await alarmOf(group), Date.now()) + 1);
          throw error;
        }
      }),
    /** Waits until the outbox is empty. */
    idle: () => hotel.until(async () => expect(await hotel.rows("effects")).toEqual([])),
    /** Lets time pass, and the poll that is then due reach Stripe. */
    async poll(afterMs) {
      const before = fake.requests.length;
      advanceClock(afterMs);
      await hotel.until(() => expect(fake.requests.length).toBeGreaterThan(before));
    },
    /** The messages to staff that hold these words, once all have gone out. */
    async told(words) {
      await hotel.idle();
      return notices.filter((notice) => notice.includes(words));
    },
  };
  hotel.booking_id = await hotel.book("Ada Okafor", "ada@example.com");
  return hotel;
}

function cutWaitsShort() {
  const start = setTimeout;
  const timers = vi
    .spyOn(globalThis, "setTimeout")
    .mockImplementation((run, ms, ...rest) => start(run, ms === STRIPE_TIMEOUT_MS ? 50 : ms, ...rest));
  onTestFinished(() => timers.mockRestore());
}

/** The same, once Ada has paid. */
export async function paidHotel(options) {
  const hotel = await payingHotel(options);
  await hotel.start();
  expect(await hotel.deliver(hotel.fake.pay())).toBe(200);
  return hotel;
}
