import type { Terms } from "./terms.ts";

/** Whether a guest who was shown `quoted` would be worse off under `current`. `today` is the hotel's date. */
export function isStricter(current: Terms, quoted: Terms, today: string): boolean {
  if (quoted.isRefundable === false) return false;
  if (current.isRefundable === false) return true;
  if (quoted.freeUntil === null) return current.freeUntil !== null && current.freeUntil < today;
  return current.freeUntil === null || current.freeUntil < quoted.freeUntil;
}
