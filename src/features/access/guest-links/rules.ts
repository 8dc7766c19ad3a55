import { DAY_MS, later } from "../../../kernel/dates.ts";
import { readableRandom } from "../../../kernel/ids.ts";
import { notFound, type Refusal } from "../../../kernel/refusal.ts";

export const MAX_LINK_DAYS = 90;

/** "7G2M-9X4K-Q1TB-H8ZC": 80 random bits that can be read out at the desk. */
export function newGuestCode(): string {
  return Array.from({ length: 4 }, () => readableRandom(4)).join("-");
}

/** One spelling for a code, whether it was pasted as a link or typed with look-alike letters. */
export function plainGuestCode(typed: string): string {
  const code = /\/stay\/([^/?#]+)/.exec(typed)?.[1] ?? typed;
  return code.toUpperCase().replace(/[\s-]/g, "").replaceAll("O", "0").replace(/[IL]/g, "1");
}

/** A date that is further off is more likely a mistake than a stay. */
const MAX_DAYS_TO_DEPARTURE = 550;

/** The end of the day after check-out, in UTC, but at least a day from now. */
export function defaultLinkExpiry(checkOut: string, now: string): string {
  const remainingMs = Date.parse(checkOut) + 2 * DAY_MS - Date.parse(now);
  return later(now, Math.min(Math.max(remainingMs, DAY_MS), MAX_DAYS_TO_DEPARTURE * DAY_MS));
}

/** The one answer for a code that is unknown, expired or ended. */
export function linkNotUsable(): Refusal {
  return notFound`That link or code does not work. Check it, or ask the hotel for a new one.`;
}
