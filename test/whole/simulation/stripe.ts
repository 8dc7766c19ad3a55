// One hotel's Stripe account, whose events and replies often go astray.
import { env } from "cloudflare:workers";
import { onTestFinished, vi } from "vitest";
import { newFakeStripe } from "../../support/stripe.ts";
import { send } from "../../support/worker/http.ts";

const ORIGIN = "https://stripe.example";

/** How often an event is sent now, and how often in the next wave. */
export const EVENT_FATES = {
  "event sent": [1, 0],
  "event lost": [0, 0],
  "event repeated": [2, 1],
  "event delayed": [0, 1],
};

/** What can become of a refund. */
export const REFUND_FATES = {
  "Stripe refunded, and its reply was lost": { fault: "lost" },
  "Stripe left a refund pending": { status: "pending" },
  "Stripe failed": { fault: 500 },
  "Stripe refunded": {},
};

/** In turns, so that every seed has each kind. */
function inTurns(fates, random, saw) {
  const entries = Object.entries(fates);
  let turn = random.below(entries.length);
  return () => {
    const [name, fate] = entries[turn++ % entries.length];
    saw(name);
    return fate;
  };
}

export async function openStripe(group, random, saw) {
  const fake = newFakeStripe();
  const [eventFate, refundFate] = [EVENT_FATES, REFUND_FATES].map((fates) => inTurns(fates, random, saw));
  /** The ids of sessions of which Stripe says nothing for now, by event or when asked. */
  const unheard = new Set();
  const dealtWith = new Set();
  const waiting = [];

  const stub = vi.spyOn(globalThis, "fetch").mockImplementation(async (url, init) => {
    const request = new Request(url, init);
    if ([...unheard].some((id) => request.url.includes(id))) throw new Error("The connection was dropped.");
    if (request.method === "POST" && request.url === `${ORIGIN}/v1/refunds`) {
      const { fault, status = "succeeded" } = refundFate();
      fake.refundStatus = status;
      if (fault) fake.failNext(fault, { on: "POST /v1/refunds" });
    }
    return fake.fetch(request);
  });
  onTestFinished(async () => {
    // The hotel would otherwise be polled, and its effects tried, during a later test.
    for (const table of ["payment_accounts", "effects"])
      await env.DB.prepare(`DELETE FROM ${table} WHERE hotel_group_id = ?`).bind(group.id).run();
    stub.mockRestore();
  });
  const account = { credentials: fake.credentials, base_url: ORIGIN };
  fake.webhookUrl = (await group.api("PUT", "/payments/beach", account)).webhook_url;

  /** Stripe sends again what was not taken. */
  async function deliver(event) {
    const request = fake.signed(event);
    const init = { method: "POST", headers: request.headers, body: await request.text() };
    const { status } = await send(request.url, init);
    if (status !== 200 && status !== 503) throw new Error(`${event.type} was answered with ${status}.`);
    if (status === 503) waiting.push(event);
  }

  function sendNewEvents() {
    const fresh = fake.events.filter(({ id, data }) => !dealtWith.has(id) && !unheard.has(data.object.id));
    const copies = fresh.flatMap((event) => {
      dealtWith.add(event.id);
      const [now, later] = eventFate();
      waiting.push(...Array(later).fill(event));
      return Array(now).fill(event);
    });
    return Promise.all(copies.map(deliver));
  }

  return {
    fake,
    unheard,
    sendNewEvents,
    /** Pending refunds go through, and the events that waited come after newer ones. */
    async catchUp() {
      const late = waiting.splice(0);
      for (const refund of fake.refunds.filter(({ status }) => status === "pending"))
        fake.settleRefund("succeeded", refund);
      await sendNewEvents();
      await Promise.all(late.map(deliver));
    },
  };
}
