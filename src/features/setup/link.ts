// An empty server has no group to store a secret in, so the link is signed. The first group spends it.
import { timingSafeEqual } from "node:crypto";
import { HOUR_MS } from "../../kernel/dates.ts";
import { keyedHash, sha256 } from "../../kernel/hashing.ts";

export const SET_UP_PATH = "/set-up";

export function newSetUpToken(operatorKey: string, nowMs: number): string {
  return tokenUntil(operatorKey, nowMs + HOUR_MS);
}

/** With no operator key set, no token is. */
export function isLiveSetUpToken(token: string, operatorKey: string | undefined, nowMs: number): boolean {
  const untilMs = Number.parseInt(token, 10);
  if (operatorKey === undefined || !(nowMs < untilMs)) return false;
  return timingSafeEqual(Buffer.from(sha256(token)), Buffer.from(sha256(tokenUntil(operatorKey, untilMs))));
}

function tokenUntil(operatorKey: string, untilMs: number): string {
  return `${untilMs}.${keyedHash(operatorKey, "set-up link", untilMs).slice(0, 40)}`;
}
