// The names of this feature's effects and routine, for those who only queue or hurry them.
import type { EffectName } from "../../engine/outbox/effect.ts";

export const SYNC = { name: "pms.sync" } as const;
export const START_SYNC: EffectName<{ propertyId: string }> = { name: "pms.start" };
export const POST: EffectName<{ requestId: string }> = { name: "pms.post" };
export const ADD_NOTE: EffectName<{ requestId: string }> = { name: "pms.note" };
