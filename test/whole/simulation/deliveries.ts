// Each group's chat, which is often out of order, and the alarm that brings it notices.
import { expect } from "vitest";
import { HOUR_MS } from "../../../src/kernel/dates.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { ringUntil } from "../../support/worker/outbox.ts";

const status = (code, headers) => () => new Response(null, { status: code, headers });
const noAnswer = () => Promise.reject(new Error("Network connection lost."));

/** What can become of a try. `take` is the chat showing the notice. */
export const DELIVERY_FAULTS = {
  "chat did not answer": noAnswer,
  "chat failed": status(500),
  "chat took it, and its answer was lost"(take) {
    take();
    return noAnswer();
  },
  "chat asked for a pause": status(429, { "Retry-After": "90" }),
  "chat was gone": status(410),
};

/** `heard` is the requests that it has shown a notice of. Set `fault` to `{name, tries}`. */
export async function openChat(group, addresses, saw) {
  const chat = { heard: new Set(), fault: null };
  const webhook = await addresses.webhook(group);
  webhook.answer = (body) => {
    const take = () => chat.heard.add(/REQ-\w+/.exec(body)[0]);
    if (chat.fault && chat.fault.tries-- > 0) {
      saw(chat.fault.name);
      return DELIVERY_FAULTS[chat.fault.name](take);
    }
    take();
    return new Response("ok");
  };
  return chat;
}

/** The chat is mended, time passes, and an admin tries again what was given up. */
export async function deliverTheRest(group, saw) {
  group.chat.fault = null;
  await ringUntil(group, async () => {
    advanceClock(HOUR_MS / 4);
    const { deliveries } = await group.api("GET", "/deliveries");
    for (const { id, last_failure } of deliveries.filter(({ status }) => status === "failed")) {
      saw(last_failure.includes("410") ? "given up at once" : "given up after a day");
      await group.api("POST", `/deliveries/${id}/retry`);
    }
    expect(deliveries).toEqual([]);
  });
}
