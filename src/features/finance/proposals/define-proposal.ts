import type { z } from "zod";
import { freeText } from "../../../engine/tools/arguments.ts";
import {
  defineWrite,
  type ToolContext,
  type WritePlan,
  type WriteTool,
} from "../../../engine/tools/define.ts";
import {
  money,
  nullable,
  sentence,
  staff,
  text,
  type ValuesOf,
  type ViewOf,
} from "../../../engine/tools/shapes.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import {
  addRequest,
  amountOf,
  consoleLink,
  findRequest,
  type HotelRequest,
  isTakenBack,
  newRequest,
  stateOf,
} from "../../requests/index.ts";
import { type Draft, requireNew } from "./drafting.ts";

/** An outlet, a supplier or an account. */

export const filedFields = {
  request_id: staff(text),
  kind: staff(text),
  status: staff(text, "pending_approval; later approved, posted, rejected and the like."),
  state: staff(text),
  amount: staff(money),
  property: staff(text),
  approval_url: staff(nullable(sentence), "Where a person decides, while it waits."),
  next_step: staff(sentence),
};

type Filed = ValuesOf<typeof filedFields>;

export interface ReasonedDraft extends Draft {
  readonly reason: string;
}

export interface ProposalTool extends WriteTool<ViewOf<typeof filedFields>> {
  /** Its arguments, apart from the idempotency key. */
  readonly fields: z.ZodRawShape;
  /** Takes parsed arguments, and refuses exactly as the tool would. */
  draft(input: Readonly<Record<string, unknown>>, context: ToolContext): Promise<ReasonedDraft>;
}

interface ProposalDeclaration<Input extends z.ZodRawShape> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly input: Input;
  readonly example: z.input<z.ZodObject<Input>> & { readonly reason: string };
  draft(input: z.output<z.ZodObject<Input>>, context: ToolContext): Promise<Draft>;
}

export function defineProposal<Input extends z.ZodRawShape>(
  declaration: ProposalDeclaration<Input>,
): ProposalTool {
  const fields: z.ZodRawShape = {
    ...declaration.input,
    reason: freeText("Why, for the person who decides."),
  };
  const draft: ProposalTool["draft"] = async (input, context) => {
    const drafted = await declaration.draft(input as z.output<z.ZodObject<Input>>, context);
    return { ...(await requireNew(drafted, context)), reason: String(input.reason) };
  };
  const tool = defineWrite({
    ...declaration,
    toolset: "finance",
    permission: "finance:propose",
    tier: 3,
    refusals: ["not_found", "conflict"],
    input: fields,
    output: filedFields,
    plan: async (input, context) => planFiling(await draft(input, context), {}, context),
    isOver: isTakenBack,
    replay: replayFiling,
  });
  return { ...tool, fields, draft };
}

/** Files the draft: waiting, unless `decision` says what a person made of it in the same click. */
export function planFiling(
  draft: ReasonedDraft,
  decision: Partial<HotelRequest>,
  context: ToolContext,
): WritePlan<Filed> {
  const { hotel, subject, fix, amountMinor, reason } = draft;
  const ask = { kind: fix.kind, details: reason, amountMinor, status: "pending_approval" } as const;
  const request = { ...newRequest(hotel, ask, context), subject, fix, ...decision };

  return {
    ref: request.requestId,
    output: filedValues(request, context),
    changes: [...draft.preconditions, ...addRequest(request, hotel, context)],
  };
}

export async function replayFiling(requestId: string, context: ToolContext): Promise<Filed> {
  return filedValues(await findRequest(requestId, context), context);
}

function filedValues(request: HotelRequest, context: ToolContext): Filed {
  const state = stateOf(request.status);
  return {
    request_id: request.requestId,
    kind: request.kind,
    status: request.status,
    state,
    amount: amountOf(request),
    property: request.propertyId,
    approval_url: state === "waiting" ? consoleLink(request, context) : null,
    next_step: nextStepFor(request),
  };
}

function nextStepFor({ status }: HotelRequest): Sentence {
  if (status === "rejected")
    return say`A person rejected this, so nothing changed. It cannot be proposed again.`;
  const steps = {
    waiting: say`Nothing has changed yet. It waits for a finance person or a manager in the console.`,
    granted: say`Approved. It is on the to-post list, and takes effect once staff post it.`,
    closed: say`This proposal is closed: it is ${status}.`,
  };
  return steps[stateOf(status)];
}
