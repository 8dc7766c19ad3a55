// One hotel's PMS, which is often out of order, and what its connection does to the model.
import { expect, onTestFinished, vi } from "vitest";
import { sendAgain } from "../../../src/features/pms/tools/send-again.ts";
import { hasComeBack } from "../../../src/features/requests/statuses.ts";
import { MINUTE_MS } from "../../../src/kernel/dates.ts";
import { newFakePms } from "../../support/pms/fake.ts";
import { mewsFake } from "../../support/pms/mews.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { ringUntil } from "../../support/worker/outbox.ts";
import { BY_HAND, isGranted } from "./model.ts";
import { storedRequests } from "./stored.ts";

const ORIGIN = "https://pms.example";

/** What can become of a posting. */
export const POSTING_FAULTS = {
  "PMS posted it, and its answer was lost": "lost",
  "PMS refused": 400,
  "PMS failed": 500,
  "PMS asked for a pause": 429,
};
/** In turns, so that every seed has each kind. */
const TURNS = Object.keys(POSTING_FAULTS).flatMap((name) => [name, null]);

/** Connects `beach` to Mews, which takes no idempotency key and so would show a posting that was sent twice. */
export async function openPms(group, bookings, saw) {
  const fake = newFakePms(mewsFake);
  const pms = { stays: fake.stays, addLine: fake.addLine, isMended: false };
  for (const booking of bookings.filter(({ property }) => property === "beach")) {
    const { booking_id: bookingId, guest_email: email, room_type: roomType, status, total } = booking;
    const dates = { checkIn: booking.check_in, checkOut: booking.check_out };
    fake.addStay({
      bookingId,
      email,
      roomType,
      status,
      total,
      ...dates,
      modifiedAt: "2031-05-05T12:00:00.000Z",
    });
  }

  let postings = 0;
  const stub = vi.mocked(fetch);
  const elsewhere = stub.getMockImplementation();
  stub.mockImplementation((url, init) => {
    if (!String(url).startsWith(ORIGIN)) return elsewhere(url, init);
    const request = new Request(url, init);
    const fault = !pms.isMended && fake.isPosting(request) && TURNS[postings++ % TURNS.length];
    if (fault) {
      saw(fault);
      fake.failNext(POSTING_FAULTS[fault], { onPosting: true });
    }
    return fake.fetch(request);
  });

  const { system, hotelCode: hotel_code, credentials, settings } = fake;
  await group.api("PUT", "/pms/beach", {
    system,
    hotel_code,
    credentials,
    settings,
    base_url: ORIGIN,
    posting: true,
  });
  onTestFinished(() => group.api("DELETE", "/pms/beach"));
  await ringUntil(group, async () => expect((await group.api("GET", "/pms")).hotels[0].state).toBe("live"));
  return pms;
}

/** Whose line it is. A reversal's line names its credit second. */
export const requestOn = ({ text, reference }) => /REQ-\w+/.exec(`${text} ${reference}`)?.[0];

export const isPostingStep = ({ tool }) => tool === "pms.post";

const HANDED_BACK = ["returned to staff", "held", "given up", "called off"];

/** A step that the connection recorded. The items that undo a credit are not in the model. */
export function replayPosting(model, { request: id, detail }, saw) {
  const credit = model.requests.get(id);
  saw(`${credit ? "credit" : "reversal"} to the PMS: ${detail}`);
  if (credit === undefined || detail === "nothing to post") return;
  expect(credit.isWithPms, `the connection did not have ${id}, and recorded "${detail}"`).toBe(true);
  const posted = { isWithPms: false, reference: expect.any(String) };
  if (detail === "posted") model.save(credit, { ...posted, status: "posted" });
  else if (detail === "reversed after posting") model.save(credit, posted);
  else model.save(credit, { isWithPms: !HANDED_BACK.includes(detail), isHeld: detail === "held" });
}

/** The PMS is mended, what staff marked posted is typed into it, and a manager sends again whatever came back. */
export async function postTheRest(group, saw) {
  const { pms } = group;
  pms.isMended = true;
  const drain = () =>
    ringUntil(group, async () => {
      advanceClock(5 * MINUTE_MS);
      const rows = await storedRequests(group);
      expect(rows.filter((row) => ![null, "failed", "held"].includes(row.posting) && !row.reference)).toEqual(
        [],
      );
      return rows.filter(({ bookingId }) => pms.stays.has(bookingId));
    });

  async function replayRest() {
    for (const record of (await group.newRecords()).filter(isPostingStep))
      replayPosting(group.model, record, saw);
  }

  const rows = await drain();
  const givenUp = (await group.records()).filter(({ detail }) => detail === "given up");
  for (const credit of rows.filter(({ kind, reference }) => kind === "credit" && reference === BY_HAND)) {
    const stay = pms.stays.get(credit.bookingId);
    // Only then are staff told to look first.
    const isFound =
      givenUp.some(({ request }) => request === credit.id) && stay.lines.map(requestOn).includes(credit.id);
    if (!isFound) pms.addLine(stay, { amount: -credit.amount, text: `Credit ${credit.id}` });
  }

  await group.signIn();
  const [, manager] = [...group.consoles].find(([{ role }]) => role === "manager");
  const cameBack = rows.filter((row) => hasComeBack(row) && isGranted(row));
  await replayRest();
  for (const { id } of cameBack) {
    await manager.call(sendAgain, { request_id: id });
    const credit = group.model.requests.get(id);
    if (credit) group.model.save(credit, { isWithPms: true, isHeld: false });
  }
  await drain();
  await replayRest();
}
