import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  flag,
  list,
  money,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { fingerprintOf, reviewOf } from "../review.ts";
import type { HotelRequest } from "../store/requests.ts";

const effect = record({
  label: staff(sentence),
  before: staff(money),
  after: staff(money),
  total: staff(nullable(money)),
});

const approval = record({
  seen: staff(text, "Send it back to approve exactly this."),
  grants: staff(flag, "False when it would be the first of two agreements."),
  acknowledgement: staff(nullable(sentence)),
});

export const reviewFields = {
  effects: staff(list(effect)),
  consequences: staff(list(sentence)),
  reasons: staff(list(sentence)),
  approval: staff(nullable(approval), "null unless the caller may approve."),
  obstacle: staff(nullable(sentence), "Why the caller may not."),
};

export async function reviewValues(
  request: HotelRequest,
  context: ToolContext,
): Promise<ValuesOf<typeof reviewFields>> {
  try {
    // Looking decides nothing, so the approver's amounts stay out of this call's record.
    const review = await reviewOf(request, { ...context, note: () => {} });
    const { effects, consequences, reasons, acknowledgement, approval } = review;
    const shown = { effects, consequences, reasons };
    if (approval instanceof Refusal) return { ...shown, approval: null, obstacle: approval.advice };
    const seen = fingerprintOf(request, review, approval);
    const grants = approval.outcome.status !== undefined;
    return { ...shown, approval: { seen, grants, acknowledgement }, obstacle: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { effects: [], consequences: [], reasons: [], approval: null, obstacle: error.advice };
  }
}

export const lineFields = {
  account: staff(text),
  account_name: staff(text),
  debit: staff(nullable(money)),
  credit: staff(nullable(money)),
};

export const fixFields = {
  summary: staff(sentence),
  facts: staff(list(record({ label: staff(sentence), value: staff(sentence) }))),
  lines: staff(list(record(lineFields)), "A journal's. Empty for other kinds."),
};
