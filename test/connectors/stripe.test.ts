import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { stripeAmount } from "../../src/connectors/stripe/amounts.ts";
import { STRIPE_TIMEOUT_MS, StripeAccount } from "../../src/connectors/stripe/index.ts";
import { MINUTE_MS } from "../../src/kernel/dates.ts";
import { onLoopback } from "../support/pms/loopback.ts";
import { newFakeStripe } from "../support/stripe.ts";

const usd = (amountMinor) => ({ amountMinor, currency: "USD" });

async function account(credentials = {}) {
  const fake = newFakeStripe();
  const { url, close } = await onLoopback(fake);
  onTestFinished(close);
  fake.webhookUrl = `${url}/unused`;
  const stripe = new StripeAccount({ ...fake.credentials, ...credentials }, url);
  const wanted = {
    checkoutId: "checkout-1",
    bookingId: "booking-1",
    name: "Two nights & breakfast",
    price: usd(36_000),
    expiresAt: new Date(Date.now() + 32 * MINUTE_MS).toISOString(),
    returnUrl: "https://hotel.example/paid",
    cancelUrl: "https://hotel.example/pay",
  };
  const paid = async () => {
    await stripe.open(wanted);
    return fake.pay().data.object.payment_intent;
  };
  return { fake, stripe, wanted, paid };
}

afterEach(() => vi.useRealTimers());

describe("amounts", () => {
  it.each([
    ["USD", 12_345, 12_345],
    ["JPY", 12_345, 12_345],
    ["KWD", 12_340, 12_340],
    ["KWD", 12_345, undefined],
    ["ISK", 12_345, 1_234_500],
    ["MGA", 12_300, 123],
    ["MGA", 12_345, undefined],
    ["UGX", 12_300, undefined],
  ])("%s %i is %s to Stripe", (currency, amountMinor, expected) => {
    expect(stripeAmount({ amountMinor, currency })).toBe(expected);
  });

  it("sends nothing for an amount that a card cannot take", async () => {
    const { fake, stripe, wanted } = await account();
    await expect(
      stripe.open({ ...wanted, price: { amountMinor: 12_345, currency: "KWD" } }),
    ).rejects.toMatchObject({
      isFinal: true,
      message: expect.stringContaining("12.345"),
    });
    expect(fake.requests).toEqual([]);
  });
});

describe("a session", () => {
  it("is paid on the hosted page, and then cannot be expired", async () => {
    const { stripe, wanted } = await account();
    const session = await stripe.open(wanted);
    expect(session).toMatchObject({
      state: "open",
      checkoutId: "checkout-1",
      amount: 36_000,
      currency: "USD",
      isLive: false,
    });
    expect(await (await fetch(session.url)).text()).toContain("<button>Pay</button>");
    const response = await fetch(session.url, { method: "POST", redirect: "manual" });
    expect(response.headers.get("Location")).toBe(wanted.returnUrl);
    expect(await stripe.expire(session.id)).toMatchObject({
      state: "paid",
      paymentIntent: expect.stringMatching(/^pi_/),
    });
  });

  it("is made once when the reply is lost, and can be expired", async () => {
    const { fake, stripe, wanted } = await account();
    fake.failNext("lost");
    await expect(stripe.open(wanted)).rejects.toMatchObject({ isFinal: false });
    const { id } = await stripe.open(wanted);
    expect(fake.sessions).toMatchObject([{ id }]);
    expect(await stripe.expire(id)).toMatchObject({ state: "expired", url: null });
  });

  it("is refused for good when it would end too soon", async () => {
    const { stripe, wanted } = await account();
    await expect(stripe.open({ ...wanted, expiresAt: new Date().toISOString() })).rejects.toMatchObject({
      isFinal: true,
      message: expect.stringContaining("30 minutes"),
    });
  });
});

describe("a refund", () => {
  it("is made once, is found by its request, and cannot pass the payment", async () => {
    const { fake, stripe, paid } = await account();
    const payment = await paid();
    fake.refundStatus = "pending";
    const refund = await stripe.refund(payment, "request-1", usd(30_000));
    expect(refund).toMatchObject({ state: "pending", requestId: "request-1" });
    expect(await stripe.refund(payment, "request-1", usd(30_000))).toEqual(refund);
    await expect(stripe.refund(payment, "request-2", usd(6001))).rejects.toMatchObject({ isFinal: true });
    expect(await stripe.findRefund(payment, "request-2")).toBeUndefined();
    fake.settleRefund("failed");
    expect(await stripe.findRefund(payment, "request-1")).toMatchObject({
      state: "failed",
      failure: "expired_or_canceled_card",
    });
  });
});

describe("a failure", () => {
  it.each([
    [400, true],
    [403, true],
    [409, false],
    [429, false],
    [500, false],
    ["garbage", false],
  ])("%s is tried once, and final: %s", async (fault, isFinal) => {
    const { fake, stripe } = await account();
    fake.failNext(fault);
    await expect(stripe.check()).rejects.toMatchObject({ isFinal });
    expect(fake.requests).toHaveLength(1);
    await stripe.check();
  });

  it("shows no part of a wrong key", async () => {
    const { stripe } = await account({ secret_key: "sk_test_wrong9876" });
    await expect(stripe.check()).rejects.toThrow(
      /^Stripe answered HTTP 401: Invalid API Key provided: \[secret\]$/,
    );
  });

  it("ends a request that hangs", async () => {
    const { fake, stripe } = await account();
    fake.failNext("hang");
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const failure = stripe.check().catch((error) => error);
    await vi.waitFor(() => expect(fake.requests).toHaveLength(1));
    await vi.advanceTimersByTimeAsync(STRIPE_TIMEOUT_MS);
    expect(await failure).toMatchObject({ isFinal: false, message: expect.stringContaining("in time") });
  });
});

it("reads an event only if the account has just signed exactly that", async () => {
  const { fake, stripe, paid } = await account();
  const paymentIntent = await paid();
  const read = async (request, change = (body) => body) =>
    stripe.eventIn(change(await request.text()), request.headers.get("Stripe-Signature"));
  const [event] = fake.events;
  expect(await read(fake.signed(event))).toMatchObject({ kind: "session", session: { state: "paid" } });
  expect(await read(fake.signed(fake.dispute()))).toEqual({ kind: "dispute", paymentIntent, isLive: false });
  expect(await read(fake.signed(event, { secret: "whsec_other" }))).toBeUndefined();
  expect(await read(fake.signed(event, { signedAt: event.created - 301 }))).toBeUndefined();
  expect(await read(fake.signed(event), (body) => body.replace("36000", "1"))).toBeUndefined();
});
