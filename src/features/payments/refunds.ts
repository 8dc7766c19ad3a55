// Sends a granted refund to Stripe exactly once. It is paid back only when Stripe says so.

import { z } from "zod";
import { ServiceFailure } from "../../connectors/failure.ts";
import type { Refund, StripeAccount } from "../../connectors/stripe/index.ts";
import type { JobContext, Step } from "../../engine/jobs/job.ts";
import { runName } from "../../engine/jobs/timetable.ts";
import type { EffectKind } from "../../engine/outbox/effect.ts";
import { defineOperation } from "../../engine/pipeline/operation.ts";
import type { Change } from "../../engine/store/database.ts";
import type { Scope } from "../../engine/store/scope.ts";
import {
  amountOf,
  close,
  type HotelRequest,
  isBeingPosted,
  postedTransition,
  Requests,
  type RequestWatcher,
  stateOf,
} from "../requests/index.ts";
import { stripeAt } from "./account.ts";
import { alert, asServer, billOf, movingAs } from "./bill.ts";
import { POLL, SEND_REFUND } from "./names.ts";
import { CardRefunds } from "./store/refunds.ts";

const LOOK_FIRST = "Look in Stripe before you pay it back another way.";
const DISPUTED = "The guest's bank disputes this payment, and pays the guest itself unless the hotel wins.";

export const refundWhenGranted: RequestWatcher = (request, _kind, scope) =>
  request.kind === "refund" && stateOf(request.status) === "granted" && request.posting === null
    ? new CardRefunds(scope).queue(request)
    : [];

export const sendRefund: EffectKind<{ requestId: string }> = {
  ...SEND_REFUND,
  describe: ({ requestId }) => `Refund ${requestId} through Stripe`,

  async deliver({ payload: { requestId } }, context) {
    const { scope, services, database } = context;
    const request = await new Requests({ scope, features: services.features }).find(requestId);
    if (request?.posting !== "queued")
      return { facts: { detail: "nothing to send", request: requestId }, changes: [] };
    const { propertyId } = request;
    const [account, checkout] = await Promise.all([
      stripeAt(propertyId, context),
      new CardRefunds(scope).checkoutOf(request),
    ]);
    if (account === undefined || !checkout?.paymentIntent)
      throw new ServiceFailure("The hotel's Stripe account is no longer connected.", { isFinal: true });
    const { stripe } = account;
    const refund =
      (await stripe.findRefund(checkout.paymentIntent, requestId)) ??
      (await stripe.refund(checkout.paymentIntent, requestId, amountOf(request)));
    await asServer(context, settleRefund, { requestId, refund });
    if (refund.state === "pending") await services.hurry(database.groupId, runName(POLL, propertyId));
    return { facts: { detail: "sent", request: requestId, property: propertyId }, changes: [] };
  },

  async handOver({ payload: { requestId } }, reason, context) {
    const request = await new Requests({ scope: context.scope, features: context.services.features }).find(
      requestId,
    );
    if (request?.posting === "queued") return leaveToStaff(request, reason, context);
    return { facts: { detail: "nothing to send", request: requestId }, changes: [] };
  },
};

/** For a refund that Stripe may or may not have made. */
export async function leaveToStaff(
  request: HotelRequest,
  reason: string,
  { scope, services }: JobContext,
): Promise<Step> {
  const requests = new Requests({ scope, features: services.features });
  return {
    facts: { detail: "returned to staff", request: request.requestId },
    changes: await returnToStaff(request, `${reason} ${LOOK_FIRST}`, requests, scope),
  };
}

/** Reads one of our refunds again, since its events come in any order. undefined if Stripe has none. */
export async function rereadRefund(
  requestId: string,
  propertyId: string,
  stripe: StripeAccount,
  context: JobContext,
): Promise<Refund | undefined> {
  const checkout = await new CardRefunds(context.scope).checkoutOf({ requestId });
  if (checkout?.propertyId !== propertyId || checkout.paymentIntent === null) return undefined;
  const refund = await stripe.findRefund(checkout.paymentIntent, requestId);
  if (refund && refund.state !== "pending") await asServer(context, settleRefund, { requestId, refund });
  return refund;
}

const settleRefund = defineOperation({
  name: "payment.settle_refund",
  who: ["system"],
  input: { requestId: z.string(), refund: z.custom<Refund>() },

  async run({ requestId, refund }, context) {
    const moving = movingAs(context);
    const requests = new Requests(moving);
    const request = await requests.find(requestId);
    if (request === undefined) return { result: null };
    context.note({
      request: requestId,
      property: request.propertyId,
      booking: request.bookingId ?? "",
      detail: refund.state,
    });
    const isOnItsWay = isBeingPosted(request);
    // Stripe can take a success back, when the card's bank turns the money away.
    if (refund.state === "failed" && (isOnItsWay || request.reference === refund.id)) {
      const reason = `Stripe could not pay it back (${refund.failure ?? "no reason given"}).`;
      return { result: null, changes: await returnToStaff(request, reason, requests, context.scope) };
    }
    const posted = request.reference === null ? postedTransition(request) : undefined;
    if (refund.state === "succeeded" && posted)
      return {
        result: null,
        changes: close(request, posted, { reference: refund.id, posting: "sent" }, moving).changes,
      };
    return {
      result: null,
      changes: refund.state === "pending" && isOnItsWay ? requests.advance(request, { posting: "sent" }) : [],
    };
  },
});

async function returnToStaff(
  request: HotelRequest,
  reason: string,
  requests: Requests,
  scope: Scope,
): Promise<Change[]> {
  const bill = await billOf({ propertyId: request.propertyId, bookingId: request.bookingId ?? "" }, scope);
  const isDisputed = Boolean((await new CardRefunds(scope).checkoutOf(request))?.disputedAt);
  const [postingFailure, headline] = isDisputed
    ? [`${reason} ${DISPUTED}`, "A refund of a disputed payment was not made"]
    : [reason, "A refund through Stripe failed, and staff must pay it back"];
  const outcome = {
    status: "approved",
    posting: "failed",
    postingFailure,
    reference: null,
    closedBy: null,
    closedAt: null,
  } as const;
  return [...requests.advance(request, outcome), ...(bill ? [alert(bill.booking, headline, scope)] : [])];
}
