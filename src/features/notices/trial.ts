// The webhook's test. It goes through the outbox like a notice, but is tried once, while its sender waits.
import type { EffectKind } from "../../engine/outbox/effect.ts";
import { failureOf } from "../../engine/outbox/outbox.ts";
import { queueEffect } from "../../engine/outbox/store.ts";
import { ADMINS, defineOperation, perform, type Requester } from "../../engine/pipeline/operation.ts";
import { conflict, unavailable } from "../../kernel/refusal.ts";
import { announceAt } from "./notice.ts";
import { summarise, type WebhookSummary } from "./operations/webhook.ts";
import { findWebhook, noteOnWebhook } from "./store/webhooks.ts";

const TEST = { headline: "This is a test. Notices from Hotel tools will arrive here.", path: "" };
const LOOK_EVERY_MS = 250;
/** Twice as long as an address has to answer. */
const MAX_LOOKS = 40;

export const sendTest: EffectKind<object> = {
  name: "notice.test",
  describe: () => "A test of the webhook",
  async deliver(_, context) {
    const { database, now } = context;
    const webhook = await findWebhook(database);
    if (webhook === undefined) return { facts: { detail: "dropped: no webhook" }, changes: [] };
    const failure = await announceAt(webhook, TEST, context).then(
      () => null,
      (error) => failureOf(error).message,
    );
    const lastTest = { at: now, failure };
    if (failure !== null) {
      const facts = { detail: "not taken", status: "error", code: "unavailable" } as const;
      return { facts, changes: [noteOnWebhook(database, webhook, { lastTest })] };
    }
    const changes = [noteOnWebhook(database, webhook, { lastTest, lastDeliveredAt: now })];
    return { facts: { detail: "delivered" }, changes };
  },
};

const queueTest = defineOperation({
  name: "webhook.test",
  who: ADMINS,
  input: {},
  async run(_, { database }) {
    const webhook = await findWebhook(database);
    if (webhook === undefined) throw conflict`The group has no webhook to test. Set one first.`;
    return {
      result: { webhook: summarise(webhook) },
      changes: [noteOnWebhook(database, webhook, { lastTest: null }), queueEffect(database, sendTest, {})],
    };
  },
});

/** Returns once the address has taken a test message, and otherwise refuses with the cause. */
export async function testWebhook(
  requester: Requester,
): Promise<{ webhook: WebhookSummary; delivered_at: string }> {
  const { webhook } = await perform(requester, queueTest);
  const database = requester.services.database(requester.group.groupId);
  for (let look = 0; look < MAX_LOOKS; look++) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    const test = (await findWebhook(database))?.lastTest;
    if (test?.failure) throw unavailable`The test did not reach ${webhook.host}. ${test.failure}`;
    if (test) return { webhook, delivered_at: test.at };
  }
  throw unavailable`The test has no outcome yet. The console's Settings page will show it.`;
}
