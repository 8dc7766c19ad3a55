import type { EffectName } from "../../engine/outbox/effect.ts";
import type { BookingRef } from "../../kernel/caller.ts";

/** Queued when a booking changes while its guest may be paying. The payments feature carries it out. */
export const RECHECK_PAYMENT: EffectName<BookingRef> = { name: "payment.recheck" };
