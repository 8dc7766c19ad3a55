import { allOf } from "../../engine/feature.ts";
import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import type { ValuesOf } from "../../engine/tools/shapes.ts";
import { canonicalJson, sha256 } from "../../kernel/hashing.ts";
import type { Money } from "../../kernel/money.ts";
import { denied, invalid, type Refusal } from "../../kernel/refusal.ts";
import type { Sentence } from "../../kernel/sentence.ts";
import { askerMayApprove, mayHandle, type RequestKind } from "./rules.ts";
import type { HotelRequest, RequestOutcome } from "./store/requests.ts";
import type { fixFields } from "./tools/review-view.ts";

declare module "../../engine/feature.ts" {
  interface Feature {
    readonly requestKinds?: readonly RequestHandler[];
  }
}

/** What a feature knows about the requests that it files. */
export interface RequestHandler {
  readonly kinds: readonly RequestKind[];
  /**
   * Works out what approving it would do. The page and the click both ask, so they cannot disagree.
   * It throws a refusal when nobody could approve the request as things stand.
   */
  review(request: HotelRequest, context: ToolContext): Promise<Review>;
  /** What its card shows beyond the words of the request. */
  details?(request: HotelRequest): ValuesOf<typeof fixFields> | null;
  warning?(request: HotelRequest, context: ToolContext): Promise<Sentence | null>;
}

export interface Review {
  readonly effects: readonly Effect[];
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
export interface Effect {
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

/** undefined for a service request, which is done and not approved. */
export function handlerOf({ kind }: HotelRequest, { features }: ToolContext): RequestHandler | undefined {
  return allOf(features, "requestKinds").find(({ kinds }) => kinds.includes(kind));
}

/** The kind's own review, under the rules that hold for every kind. */
export async function reviewOf(request: HotelRequest, context: ToolContext): Promise<Review> {
  const handler = handlerOf(request, context);
  if (handler === undefined) throw invalid`A service request is marked done, not approved.`;
  const review = await handler.review(request, context);

  const { role, personId } = context.caller;
  if (!mayHandle(role, "grant", request.kind)) return { ...review, approval: denied`A manager must decide.` };
  if (request.askedBy === personId && !askerMayApprove(request.kind)) {
    return { ...review, approval: denied`Nobody approves their own request. Another manager must decide.` };
  }
  return review;
}

export function fingerprintOf({ requestId }: HotelRequest, { basis }: Review): string {
  return sha256(canonicalJson([requestId, ...basis]));
}
