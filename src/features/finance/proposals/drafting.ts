// What holds for every proposal, both when it is filed and when it is approved.

import type { Change } from "../../../engine/store/database.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { conflict, type Refusal } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { Property } from "../../hotels/index.ts";
import { consoleLink, stateOf } from "../../requests/index.ts";
import { doesTheSame, type Proposed, standsInTheWay } from "../rules/repeats.ts";
import { type FixRequest, Proposals } from "../store/proposals.ts";

/** A fix as the stored data gives it now. */
export interface Draft extends Proposed {
  readonly hotel: Property;
  /** What approving it means, and anything that the person deciding should weigh. */
  readonly consequences: readonly Sentence[];
  /** Posted fixes of its subject that fell short, and that it makes up for. */
  readonly follows?: readonly string[] | undefined;
  /** What must still hold in the commit. */
  readonly preconditions: readonly Change[];
}

/** Refuses a repeat. `ownId` is the draft's own request, once it has one. */
export async function requireNew(draft: Draft, context: ToolContext, ownId?: string): Promise<Draft> {
  const { hotel, amountMinor } = draft;
  context.note({ amount: formatAmount(money(amountMinor, hotel.currency)), currency: hotel.currency });
  const proposals = new Proposals(context.scope, hotel);
  const alike = await proposals.like(draft);
  const others = alike.filter(({ requestId }) => requestId !== ownId && !draft.follows?.includes(requestId));
  const obstacle = others.find((earlier) => standsInTheWay(earlier, draft));
  if (obstacle) throw refuseRepeat(obstacle, context);
  return {
    ...draft,
    consequences: [...draft.consequences, ...cautionsFrom(others, draft)],
    preconditions: [...draft.preconditions, proposals.noneLikeBut(draft, alike)],
  };
}

function refuseRepeat(earlier: FixRequest, context: ToolContext): Refusal {
  const { requestId, status, note } = earlier;
  if (status === "rejected") {
    const reason = note === null ? say`` : say`, with the reason "${note}"`;
    return conflict`A person rejected this as ${requestId}${reason}. It cannot be proposed again.`;
  }
  const wayOn = status === "posted" ? say`` : say` If it is wrong and not yet posted, withdraw it first.`;
  return stateOf(status) === "waiting"
    ? conflict`This was already proposed as ${requestId}, which waits for a person at ${consoleLink(earlier, context)}`
    : conflict`This was already proposed as ${requestId}, and is ${status}. It must not be posted twice.${wayOn}`;
}

/** Near misses: not refused, but worth a second look. */
function cautionsFrom(others: readonly FixRequest[], draft: Draft): Sentence[] {
  const rejected = others.findLast(({ subject }) => subject === draft.subject);
  const twin = others.findLast((other) => other.subject !== draft.subject && doesTheSame(other, draft));
  const cautions = [
    rejected && say`A different fix for this was rejected as ${rejected.requestId}.`,
    twin &&
      say`${twin.requestId} has the same lines, dated ${twin.fix.date}, and is ${twin.status.replace("_", " ")}.`,
  ];
  return cautions.filter((caution) => caution !== undefined);
}
