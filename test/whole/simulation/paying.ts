// What guests do with a payment link. Each guest has a night of their own, with one room.
import { expect } from "vitest";
import { approveRequest } from "../../../src/features/requests/tools/approve-request.ts";
import { showRequest } from "../../../src/features/requests/tools/show-request.ts";
import { MINUTE_MS } from "../../../src/kernel/dates.ts";
import { outcomeOf } from "../../support/worker/assistant.ts";
import { newBrowser } from "../../support/worker/console.ts";

/** Two waves on, a session is in its last minute and a second can be opened. Three on, the hold has lapsed. */
export const WAVE_MS = 17 * MINUTE_MS;
export const RATE = 100.05;
const TRIES = 8;

/** People try again when told to. Gives nothing if they meet a conflict, as the loser of a race does. */
async function insist(person, tool, args) {
  for (let tries = 0; tries < TRIES; tries++) {
    const result = await person.attempt(tool, args);
    if (outcomeOf(result) === "unavailable") continue;
    expect(["ok", "conflict"], JSON.stringify(result)).toContain(outcomeOf(result));
    return result.isError ? undefined : result.structuredContent;
  }
  throw new Error(`${tool.name ?? tool} stayed unavailable.`);
}

async function hold({ desk, offer_id }, traveler_name, traveler_email) {
  return (await insist(desk, "create_booking", { offer_id, traveler_name, traveler_email }))?.booking_id;
}

const payAtDesk = ({ desk, booking_id }) =>
  insist(desk, "pay_booking", { booking_id, method: "recorded", reference: `TERMINAL-${booking_id}` });

async function book(stay) {
  stay.booking_id = await hold(stay, "Ada Okafor", "ada@example.com");
}

async function openCheckout({ guest, booking_id, stripe, sessions }) {
  const link = await insist(guest, "pay_booking", { booking_id, method: "link" });
  for (let tries = 0; link && tries < TRIES; tries++) {
    const { status, location } = await newBrowser().post(link.payment_url);
    expect([303, 409, 503]).toContain(status);
    if (status === 303) sessions.add(stripe.fake.sessions.find(({ url }) => url === location));
    if (status !== 503) return;
  }
}

function payEverySession({ stripe, sessions }) {
  const open = [...sessions].filter(
    (session) => session?.status === "open" && session.expires_at * 1000 > Date.now(),
  );
  for (const session of open) stripe.fake.pay(session);
  return open;
}

function pay(stay) {
  payEverySession(stay);
  return stay.stripe.sendNewEvents();
}

function payUnheard(stay) {
  for (const { id } of payEverySession(stay)) stay.stripe.unheard.add(id);
}

function beHeard({ stripe, sessions }) {
  for (const session of sessions) stripe.unheard.delete(session?.id);
  return stripe.sendNewEvents();
}

/** A wave can pass sooner than the poll that hears of a payment. So a guest waits until theirs shows, or has gone back. */
async function waitForWord({ guest, booking_id, stripe, sessions }) {
  const isUnanswered = (session) =>
    session?.payment_status === "paid" &&
    !stripe.fake.refunds.some(({ payment_intent }) => payment_intent === session.payment_intent);
  for (let tries = 0; tries < 200; tries++) {
    const { paid } = await insist(guest, "get_booking", { booking_id });
    if (Number(paid.amount) > 0 || ![...sessions].some(isUnanswered)) return;
    await scheduler.wait(100);
  }
  throw new Error(`Nothing came of the payment for ${booking_id}.`);
}

async function sellToAnother(stay) {
  const booking_id = await hold(stay, "Ben Ito", "ben@example.com");
  if (booking_id) await payAtDesk({ ...stay, booking_id });
}

/** The manager clicks twice. */
const approved = (asker, tool, draw) => async (stay) => {
  const { booking_id, approver, random } = stay;
  const asked = await insist(stay[asker], tool, { booking_id, reason: "Plans changed.", ...draw(random) });
  if (!asked) return;
  const { request_id } = asked;
  const seen = (await insist(approver, showRequest, { request_id })).review?.approval?.seen;
  const click = () => insist(approver, approveRequest, { request_id, seen, acknowledged: true });
  if (seen) await Promise.all([click(), click()]);
};
const refund = approved("guest", "request_refund", (random) => ({ amount: (1 + random.below(3999)) / 100 }));
const refundAll = approved("guest", "request_refund", () => ({ amount: RATE }));
const cancel = approved("manager", "cancel_booking", () => ({}));
const reprice = approved("manager", "override_price", () => ({ total: 80 }));

const together =
  (...steps) =>
  (stay) =>
    Promise.all(steps.map((step) => step(stay)));

const START = [book, openCheckout];
const UNHEARD = [...START, payUnheard];

/** The steps that a guest takes in each wave, from their first. The short run has only these. */
export const STORIES = {
  "pays at once": [[...START, pay], [], [waitForWord, refund], [refund]],
  "pays late": [UNHEARD, [], [], [beHeard]],
  "pays late, for a room that has gone": [UNHEARD, [], [], [sellToAnother, beHeard]],
  "pays twice": [START, [], [openCheckout, pay]],
  "never pays": [START],
};

export const MORE_STORIES = {
  "pays late, as the room is being sold": [UNHEARD, [], [], [together(sellToAnother, beHeard)]],
  "pays at the desk too": [START, [together(pay, payAtDesk)], [], [waitForWord, refund]],
  "pays as the booking is cancelled": [START, [together(pay, cancel)]],
  "pays for a booking that is then cancelled": [UNHEARD, [cancel, beHeard]],
  "pays an old price, then the new": [
    UNHEARD,
    [reprice, beHeard],
    [waitForWord, openCheckout, pay],
    [],
    [waitForWord, refund],
  ],
  "pays, cancels and is paid back": [[...START, pay], [], [waitForWord, cancel], [refundAll]],
};
