import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import type { Money } from "../../kernel/money.ts";
import type { Refusal } from "../../kernel/refusal.ts";
import type { Sentence } from "../../kernel/sentence.ts";
import type { HotelRequest, RequestOutcome } from "./store/requests.ts";

/**
 * Works out, for one kind of request, what approving it would do. The page and the click both ask it,
 * so they cannot disagree. It throws a refusal when nobody could approve the request as things stand.
 */
export type Approver = (request: HotelRequest, context: ToolContext) => Promise<Proposal>;

export interface Proposal {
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
