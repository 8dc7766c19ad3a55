// The names of this feature's effects and routine, for those who only queue or hurry them.
import type { EffectName } from "../../engine/outbox/effect.ts";

export const OPEN_SESSION: EffectName<{ checkoutId: string }> = { name: "payment.open" };
export const SEND_REFUND: EffectName<{ requestId: string }> = { name: "payment.refund" };
export const POLL = { name: "payment.poll" } as const;
