export const WEBHOOK_FORMATS = ["slack", "teams"] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** Where a group hears that something needs a person. Whoever has the address can post there, so it is a secret. */
export interface Webhook {
  readonly url: string;
  readonly format: WebhookFormat;
}

/** A line for the group's chat. It leaves our walls, so it holds no guest data and no caller's text. */
export interface Announcement {
  readonly headline: string;
  /** The console's page for it. */
  readonly path: string;
}
