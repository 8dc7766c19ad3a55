import { allOf } from "../../../engine/feature.ts";
import type { Scope } from "../../../engine/store/scope.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { type HotelRequest, stateOf } from "../../requests/index.ts";

declare module "../../../engine/feature.ts" {
  interface Feature {
    /** Each says whether a guest's bank has disputed a payment on the booking. */
    readonly paymentDisputes?: readonly ((booking: BookingRef, scope: Scope) => Promise<boolean>)[];
  }
}

export async function hasDispute(booking: BookingRef, { features, scope }: ToolContext): Promise<boolean> {
  const answers = await Promise.all(allOf(features, "paymentDisputes").map((ask) => ask(booking, scope)));
  return answers.includes(true);
}

/** How a dispute ended is not known here, so the warning stays. */
export async function warnOfDispute(refund: HotelRequest, context: ToolContext): Promise<Sentence | null> {
  const { propertyId, bookingId, status } = refund;
  if (bookingId === null || stateOf(status) === "closed") return null;
  return (await hasDispute({ propertyId, bookingId }, context))
    ? say`The guest's bank has disputed a payment on this booking, so a refund could pay the guest twice. Look at the dispute in Stripe first.`
    : null;
}
