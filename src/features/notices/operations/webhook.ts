import { z } from "zod";
import { WEBHOOK_FORMATS, type Webhook, type WebhookFormat } from "../../../connectors/webhook.ts";
import { ADMINS, defineOperation } from "../../../engine/pipeline/operation.ts";
import { invalid } from "../../../kernel/refusal.ts";
import type { Settings } from "../../../kernel/settings.ts";
import { dropWebhook, findWebhook, saveWebhook } from "../store/webhooks.ts";

/** The rest of the address is its secret, and is never shown again. */
export interface WebhookSummary {
  readonly host: string;
  readonly format: WebhookFormat;
}

const THIS_MACHINE = /^((.+\.)?localhost\.?|127(\.\d+){3}|\[::1\])$/;
const IP_ADDRESS = /^([\d.]+|\[.*\])$/;

export const getWebhook = defineOperation({
  name: "webhook.show",
  who: ADMINS,
  route: "GET /webhook",
  input: {},
  async run(_, { database }) {
    const webhook = await findWebhook(database);
    return { result: { webhook: webhook === undefined ? null : summarise(webhook) } };
  },
});

export const setWebhook = defineOperation({
  name: "webhook.set",
  who: ADMINS,
  route: "PUT /webhook",
  input: { url: z.string().trim().max(2000), format: z.enum(WEBHOOK_FORMATS) },
  async run({ url, format }, { services, database, note }) {
    const webhook = { url: checkAddress(url, services.settings), format };
    note({ detail: format });
    return { result: { webhook: summarise(webhook) }, changes: [saveWebhook(database, webhook)] };
  },
});

export const removeWebhook = defineOperation({
  name: "webhook.remove",
  who: ADMINS,
  route: "DELETE /webhook",
  input: {},
  async run(_, { database }) {
    return {
      result: { webhook: null },
      changes: [dropWebhook(database)],
    };
  },
});

export function summarise({ url, format }: Webhook): WebhookSummary {
  return { host: new URL(url).host, format };
}

export function checkAddress(address: string, { DEPLOYMENT }: Settings): string {
  const url = URL.parse(address);
  const isThisMachine = url !== null && THIS_MACHINE.test(url.hostname);
  const isLocalTrial = isThisMachine && DEPLOYMENT === "local";
  if (url === null || !(url.protocol === "https:" || (isLocalTrial && url.protocol === "http:"))) {
    throw invalid`url: give the whole address, starting with https://.`;
  }
  if (!isLocalTrial && (isThisMachine || IP_ADDRESS.test(url.hostname))) {
    throw invalid`url: use a public host name, not an IP address or this machine.`;
  }
  if (url.username !== "" || url.password !== "") throw invalid`url: leave out the user name and password.`;
  return url.href;
}
