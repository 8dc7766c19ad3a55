import Stripe from "stripe";
import { SECOND_MS } from "../../kernel/dates.ts";
import { formatMoney, type Money } from "../../kernel/money.ts";
import { ServiceFailure } from "../failure.ts";
import { stripeAmount } from "./amounts.ts";

// A hotel's Stripe account. No method tries again by itself, and each throws a `ServiceFailure`.

export interface StripeCredentials {
  readonly secret_key: string;
  readonly webhook_secret: string;
}

export interface Session {
  readonly id: string;
  /** Our id, which it was made with. */
  readonly checkoutId: string | null;
  readonly state: "open" | "paid" | "processing" | "expired";
  readonly url: string | null;
  /** In Stripe's units. */
  readonly amount: number | null;
  readonly currency: string | null;
  readonly isLive: boolean;
  readonly paymentIntent: string | null;
}

export interface NewSession {
  readonly checkoutId: string;
  readonly bookingId: string;
  readonly name: string;
  readonly price: Money;
  readonly expiresAt: string;
  readonly returnUrl: string;
  /** For a guest who turns back without paying. */
  readonly cancelUrl: string;
}

export interface Refund {
  readonly id: string;
  readonly requestId: string | null;
  readonly state: "pending" | "succeeded" | "failed";
  readonly failure: string | null;
}

export type StripeEvent = { readonly isLive: boolean } & (
  | { readonly kind: "session"; readonly session: Session }
  | { readonly kind: "refund"; readonly refund: Refund }
  | { readonly kind: "dispute"; readonly paymentIntent: string | null }
  | { readonly kind: "other" }
);

export const STRIPE_TIMEOUT_MS = 10 * SECOND_MS;
const MAX_REASON_CHARACTERS = 300;
/** Stripe has looked at the request, said no, and done nothing. */
const REFUSALS = [400, 402, 403, 404];

/** Not final, since the admin may connect a good key before the next try. */
export class KeyRefused extends ServiceFailure {}

export function isLiveKey(secretKey: string): boolean {
  return /^[sr]k_live_/.test(secretKey);
}

export class StripeAccount {
  readonly #client: Stripe;
  readonly #credentials: StripeCredentials;

  /** `baseUrl` is null for Stripe's own. */
  constructor(credentials: StripeCredentials, baseUrl: string | null) {
    const url = new URL(baseUrl ?? "https://api.stripe.com");
    const isPlain = url.protocol === "http:";
    this.#credentials = credentials;
    this.#client = new Stripe(credentials.secret_key, {
      httpClient: Stripe.createFetchHttpClient((input, init) =>
        fetch(input, { ...init, redirect: "manual" }),
      ),
      timeout: STRIPE_TIMEOUT_MS,
      maxNetworkRetries: 0,
      telemetry: false,
      host: url.hostname,
      port: url.port || (isPlain ? 80 : 443),
      protocol: isPlain ? "http" : "https",
    });
  }

  /** Shows that the key is good, and changes nothing. */
  async check(): Promise<void> {
    await this.#ask(this.#client.checkout.sessions.list({ limit: 1 }));
  }

  /** The same `NewSession` gives the same session. */
  async open({
    checkoutId,
    bookingId,
    name,
    price,
    expiresAt,
    returnUrl,
    cancelUrl,
  }: NewSession): Promise<Session> {
    const metadata = { checkout_id: checkoutId, booking_id: bookingId };
    const item = {
      currency: price.currency.toLowerCase(),
      unit_amount: exactly(price),
      product_data: { name },
    };
    const made = this.#client.checkout.sessions.create(
      {
        mode: "payment",
        allowed_payment_method_types: ["card"],
        line_items: [{ quantity: 1, price_data: item }],
        client_reference_id: checkoutId,
        metadata,
        payment_intent_data: { metadata },
        adaptive_pricing: { enabled: false },
        expires_at: Math.floor(Date.parse(expiresAt) / SECOND_MS),
        success_url: returnUrl,
        cancel_url: cancelUrl,
      },
      { idempotencyKey: checkoutId },
    );
    return sessionOf(await this.#ask(made));
  }

  async read(sessionId: string): Promise<Session> {
    return sessionOf(await this.#ask(this.#client.checkout.sessions.retrieve(sessionId)));
  }

  /** Gives the session as it then is, since it may just have been paid. */
  async expire(sessionId: string): Promise<Session> {
    return this.#ask(this.#client.checkout.sessions.expire(sessionId)).then(sessionOf, () =>
      this.read(sessionId),
    );
  }

  /** The latest that names the request. Stripe forgets an idempotency key after a day, and this never does. */
  async findRefund(paymentIntent: string, requestId: string): Promise<Refund | undefined> {
    const { data } = await this.#ask(
      this.#client.refunds.list({ payment_intent: paymentIntent, limit: 100 }),
    );
    return data.map(refundOf).find((refund) => refund.requestId === requestId);
  }

  async refund(paymentIntent: string, requestId: string, amount: Money): Promise<Refund> {
    const params = {
      payment_intent: paymentIntent,
      amount: exactly(amount),
      metadata: { request_id: requestId },
    };
    return refundOf(await this.#ask(this.#client.refunds.create(params, { idempotencyKey: requestId })));
  }

  /** undefined unless the account's own secret has just signed exactly this body. */
  async eventIn(body: string, signature: string): Promise<StripeEvent | undefined> {
    const event = await this.#client.webhooks
      .constructEventAsync(body, signature, this.#credentials.webhook_secret)
      .catch(() => undefined);
    if (event === undefined) return undefined;
    const {
      livemode: isLive,
      type,
      data: { object },
    } = event;
    if (type.startsWith("checkout.session."))
      return { isLive, kind: "session", session: sessionOf(object as Stripe.Checkout.Session) };
    if (type.startsWith("refund."))
      return { isLive, kind: "refund", refund: refundOf(object as Stripe.Refund) };
    if (event.type === "charge.dispute.created")
      return { isLive, kind: "dispute", paymentIntent: idOf(event.data.object.payment_intent) };
    return { isLive, kind: "other" };
  }

  async #ask<Result>(request: Promise<Result>): Promise<Result> {
    try {
      return await request;
    } catch (error) {
      const status = error instanceof Stripe.errors.StripeError ? error.statusCode : undefined;
      if (status === undefined)
        throw new ServiceFailure("Stripe could not be reached, or did not answer in time.");
      // Its words for a bad key quote a part of the key.
      const said = (error as Error).message
        .replace(/\b(?:[sr]k|whsec)_\S+/g, "[secret]")
        .replaceAll(this.#credentials.secret_key, "[secret]");
      const Kind = status === 401 ? KeyRefused : ServiceFailure;
      throw new Kind(`Stripe answered HTTP ${status}: ${said.slice(0, MAX_REASON_CHARACTERS)}`, {
        isFinal: REFUSALS.includes(status),
      });
    }
  }
}

function exactly(value: Money): number {
  const amount = stripeAmount(value);
  if (amount === undefined)
    throw new ServiceFailure(`A card cannot take exactly ${formatMoney(value)}.`, { isFinal: true });
  return amount;
}

function sessionOf(session: Stripe.Checkout.Session): Session {
  const unpaid = (["open", "expired"] as const).find((state) => state === session.status) ?? "processing";
  return {
    id: session.id,
    checkoutId: session.client_reference_id,
    state: session.payment_status === "paid" ? "paid" : unpaid,
    url: session.url,
    amount: session.amount_total,
    currency: session.currency?.toUpperCase() ?? null,
    isLive: session.livemode,
    paymentIntent: idOf(session.payment_intent),
  };
}

function refundOf({ id, status, metadata, failure_reason }: Stripe.Refund): Refund {
  const unsettled = status === "failed" || status === "canceled" ? "failed" : "pending";
  return {
    id,
    requestId: metadata?.request_id ?? null,
    state: status === "succeeded" ? status : unsettled,
    failure: failure_reason ?? null,
  };
}

function idOf(object: string | { id: string } | null): string | null {
  return typeof object === "string" ? object : (object?.id ?? null);
}
