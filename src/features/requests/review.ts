import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { canonicalJson, sha256 } from "../../kernel/hashing.ts";
import type { Money } from "../../kernel/money.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { ownWords, type Sentence, say } from "../../kernel/sentence.ts";
import { isMoney, kindOf } from "./kind.ts";
import { stateOf } from "./statuses.ts";
import type { HotelRequest, RequestOutcome } from "./store/requests.ts";
import { transitionFor } from "./transitions.ts";

export interface Review {
  readonly effects: readonly Movement[];
  /** What else would change, in words. */
  readonly consequences: readonly Sentence[];
  /** Why it needs a person. */
  readonly reasons: readonly Sentence[];
  /** What the person must also affirm, where a plain click is not enough. */
  readonly acknowledgement: Sentence | null;
  /** The facts that the approval is bound to. If one changes after the page was drawn, the click is refused. */
  readonly basis: readonly (string | number | null)[];
  /** What this caller's click would do, or why it would do nothing. */
  readonly approval: Approval | Refusal;
}

/** One sum that would move. */
export interface Movement {
  readonly label: Sentence;
  readonly before: Money;
  readonly after: Money;
  /** The booking's total, where the sum counts against it and it is known. */
  readonly total: Money | null;
}

export interface Approval {
  /** An outcome that leaves the status alone is the first of two agreements. */
  readonly outcome: RequestOutcome;
  /** Preconditions and writes, apart from moving the request on. */
  readonly changes: readonly Change[];
}

/** The kind's own review, under the rules that hold for every kind. */
export async function reviewOf(request: HotelRequest, context: ToolContext): Promise<Review> {
  const kind = kindOf(request, context);
  const transition = transitionFor("approve", request, kind, context.caller);
  if (kind.review === undefined || stateOf(request.status) !== "waiting") throw transition;
  const review = await kind.review(request, context);
  return transition instanceof Refusal ? { ...review, approval: transition } : review;
}

/** It covers what the click would do, so that one meant as the first of two never grants. */
export function fingerprintOf(
  { requestId, agreedBy }: HotelRequest,
  { basis }: Review,
  { outcome }: Approval,
): string {
  return sha256(canonicalJson([requestId, agreedBy, outcome.status ?? null, ...basis]));
}

/** null once it no longer does. */
export async function whyItWaits(request: HotelRequest, context: ToolContext): Promise<Sentence | null> {
  if (stateOf(request.status) !== "waiting") return null;
  const kind = kindOf(request, context);
  if (!isMoney(kind)) return say`Staff have yet to do it or reject it.`;
  const usual = say`It needs approval in the console, by: ${ownWords(kind.grant.join(" or "))}.`;
  // Looking decides nothing, so it stays out of this call's record.
  const own = kind.whyItWaits?.(request, { ...context, note: () => {} });
  return own?.catch((error) => (error instanceof Refusal ? error.advice : Promise.reject(error))) ?? usual;
}
