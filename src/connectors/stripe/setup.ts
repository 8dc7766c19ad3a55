// What an admin is asked for and told, in the console and the CLI alike.

export const STRIPE_CREDENTIALS = { secret_key: "Secret key", webhook_secret: "Webhook signing secret" };

export const STRIPE_EVENTS = [
  "checkout.session.completed",
  "checkout.session.expired",
  "refund.updated",
  "refund.failed",
  "charge.dispute.created",
];

export const ONLY_A_FAKE_STRIPE =
  "Payments have met only a fake of Stripe, never Stripe itself. Try a payment and a refund with a test key first.";
