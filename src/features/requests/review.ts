import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { canonicalJson, sha256 } from "../../kernel/hashing.ts";
import type { Money } from "../../kernel/money.ts";
import { Refusal } from "../../kernel/refusal.ts";
import type { Sentence } from "../../kernel/sentence.ts";
import { kindOf } from "./kind.ts";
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
