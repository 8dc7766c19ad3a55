import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { ServiceFailure } from "../../connectors/failure.ts";
import type { StripeAccount, StripeEvent } from "../../connectors/stripe/index.ts";
import { type JobContext, jobContextOf } from "../../engine/jobs/job.ts";
import type { Services } from "../../engine/services.ts";
import { invalid, unavailable } from "../../kernel/refusal.ts";
import { stripeAt } from "./account.ts";
import { asServer } from "./bill.ts";
import { watchCheckout } from "./poll.ts";
import { rereadRefund } from "./refunds.ts";
import { noteDispute, settlePayment } from "./settle.ts";
import { Checkouts } from "./store/checkouts.ts";

const MAX_EVENT_BYTES = 256 * 1024;

/** An answer other than 200 makes Stripe send the event again. */
export function stripeHooks(services: Services): Hono {
  return new Hono().post("/stripe/:group/:property", bodyLimit({ maxSize: MAX_EVENT_BYTES }), async (c) => {
    const { group: groupId, property: propertyId } = c.req.param();
    const context = jobContextOf(services, groupId);
    const account = await stripeAt(propertyId, context);
    const event = await account?.stripe.eventIn(await c.req.text(), c.req.header("Stripe-Signature") ?? "");
    if (account === undefined || event === undefined)
      throw invalid`The signature is not one of this hotel's Stripe account.`;
    if (event.isLive !== account.isLive) throw invalid`The event is of another mode than the hotel's key.`;
    await actOn(event, propertyId, account, context).catch((error) => {
      throw error instanceof ServiceFailure ? unavailable`${error.message}` : error;
    });
    return c.json({});
  });
}

async function actOn(
  event: StripeEvent,
  propertyId: string,
  account: { stripe: StripeAccount; isLive: boolean },
  context: JobContext,
): Promise<void> {
  const { stripe, isLive } = account;
  if (event.kind === "session" && event.session.checkoutId !== null) {
    const { session } = event;
    await asServer(context, settlePayment, { propertyId, checkoutId: session.checkoutId, session, isLive });
  }
  if (event.kind === "dispute" && event.paymentIntent !== null) {
    const store = new Checkouts(context.database);
    // It can overtake the news of its own payment.
    const unheard = (await store.paidWith(event.paymentIntent)) ? [] : await store.openAt(propertyId);
    for (const checkout of unheard) await watchCheckout(checkout, account, context);
    await asServer(context, noteDispute, { propertyId, paymentIntent: event.paymentIntent });
  }
  if (event.kind === "refund" && event.refund.requestId !== null)
    await rereadRefund(event.refund.requestId, propertyId, stripe, context);
}
