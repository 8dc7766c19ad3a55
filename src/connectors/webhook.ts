import { withDeadline } from "./deadline.ts";
import { ServiceFailure, waitAskedBy } from "./failure.ts";

const TIMEOUT_MS = 5000;
/** What Slack and Teams answer once a webhook or its channel has been removed. */
const GONE = [404, 410];
const LINK_LABEL = "Open in the console";

/** Both put the headline where no markup is read, since it holds a hotel's name. */
const PAYLOADS: Readonly<Record<WebhookFormat, (headline: string, link: string) => object>> = {
  slack: (headline, link) => ({
    text: headline.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
    blocks: [
      { type: "section", text: { type: "plain_text", text: headline } },
      { type: "section", text: { type: "mrkdwn", text: `<${link}|${LINK_LABEL}>` } },
    ],
    unfurl_links: false,
  }),
  // Teams Workflows take an Adaptive Card.
  teams: (headline, link) => ({
    type: "message",
    attachments: [
      {
        contentType: "application/vnd.microsoft.card.adaptive",
        contentUrl: null,
        content: {
          $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
          type: "AdaptiveCard",
          version: "1.2",
          body: [{ type: "RichTextBlock", inlines: [{ type: "TextRun", text: headline }] }],
          actions: [{ type: "Action.OpenUrl", title: LINK_LABEL, url: link }],
        },
      },
    ],
  }),
};

export function postToWebhook({ url, format }: Webhook, headline: string, link: string): Promise<void> {
  return postJson(url, PAYLOADS[format](headline, link));
}

/** Tries once. The runtime's own errors are not passed on, because they can quote the address. */
export async function postJson(
  url: string,
  body: object,
  headers: Readonly<Record<string, string>> = {},
): Promise<void> {
  const response = await withDeadline(TIMEOUT_MS, (signal) =>
    fetch(url, {
      method: "POST",
      headers: { ...headers, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      redirect: "manual",
      signal,
    }),
  ).catch(() => null);
  if (response === null) throw new ServiceFailure("The address did not answer.");
  await response.body?.cancel();
  if (response.ok) return;
  const isFinal = GONE.includes(response.status);
  throw new ServiceFailure(`The address answered HTTP ${response.status}.`, {
    isFinal,
    waitMs: waitAskedBy(response),
  });
}

export const WEBHOOK_FORMATS = ["slack", "teams"] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** Where a group hears that something needs a person. Whoever has the address can post there, so it is a secret. */
export interface Webhook {
  readonly url: string;
  readonly format: WebhookFormat;
}
