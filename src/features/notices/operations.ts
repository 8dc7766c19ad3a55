import { z } from "zod";
import { WEBHOOK_FORMATS, type Webhook, type WebhookFormat } from "../../connectors/webhook.ts";
import { type Administration, perform } from "../../engine/pipeline/operation.ts";
import { invalid } from "../../kernel/refusal.ts";
import type { Settings } from "../../kernel/settings.ts";
import { validate } from "../../kernel/validate.ts";
import { dropWebhook, findWebhook, saveWebhook } from "./store/webhooks.ts";

/** The rest of the address is its secret, and is never shown again. */
export interface WebhookSummary {
  readonly host: string;
  readonly format: WebhookFormat;
}

const newWebhook = z.strictObject({ url: z.string().trim().max(2000), format: z.enum(WEBHOOK_FORMATS) });

const THIS_MACHINE = /^((.+\.)?localhost\.?|127(\.\d+){3}|\[::1\])$/;
const IP_ADDRESS = /^([\d.]+|\[.*\])$/;

export function getWebhook(admin: Administration): Promise<WebhookSummary | null> {
  return perform(admin, "webhook.show", {}, async ({ database }) => {
    const webhook = await findWebhook(database);
    return { result: webhook === undefined ? null : summarise(webhook) };
  });
}

export function setWebhook(admin: Administration, args: unknown): Promise<WebhookSummary> {
  return perform(admin, "webhook.set", args, async ({ database, note }) => {
    const { url, format } = validate(newWebhook, args);
    const webhook = { url: checkAddress(url, admin.services.settings), format };
    note({ detail: format });
    return { result: summarise(webhook), changes: [saveWebhook(database, webhook)] };
  });
}

export function removeWebhook(admin: Administration): Promise<null> {
  return perform(admin, "webhook.remove", {}, async ({ database }) => ({
    result: null,
    changes: [dropWebhook(database)],
  }));
}

function summarise({ url, format }: Webhook): WebhookSummary {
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
