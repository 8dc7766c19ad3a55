// A proposal that a person decides on the spot: from a check's page, or on the copilot's card.
import { z } from "zod";
import { fingerprintArgument, freeText } from "../../../engine/tools/arguments.ts";
import { defineRead, defineWrite, type ToolContext } from "../../../engine/tools/define.ts";
import { flag, list, money, record, sentence, staff, text } from "../../../engine/tools/shapes.ts";
import { canonicalJson, sha256 } from "../../../kernel/hashing.ts";
import { money as moneyOf } from "../../../kernel/money.ts";
import { conflict, invalid } from "../../../kernel/refusal.ts";
import { ownWords } from "../../../kernel/sentence.ts";
import { validate } from "../../../kernel/validate.ts";
import { approvedBy, fixFields, kindOf } from "../../requests/index.ts";
import { filedFields, planFiling, type ReasonedDraft, replayFiling } from "../proposals/define-proposal.ts";
import { fixValues } from "../proposals/fix-view.ts";
import { PROPOSALS } from "../proposals/index.ts";
import { proposeJournal } from "../proposals/journal.ts";
import { Proposals } from "../store/proposals.ts";

export function isProposal(toolName: string): boolean {
  return PROPOSALS.some(({ name }) => name === toolName);
}

const everyField: z.ZodRawShape = Object.assign({}, ...PROPOSALS.map(({ fields }) => fields));

const callArguments = {
  tool: z.string().max(64),
  // Naming the fields lets the pipeline read "20" as 20 here too. The named tool then has the last word.
  arguments: z.looseObject(everyField).partial(),
};

const EXAMPLE = { tool: proposeJournal.name, arguments: proposeJournal.example };

export const previewFix = defineRead({
  name: "preview_fix",
  title: "Preview a fix",
  description: "Checks a call of a propose tool and says what approving it would do. It files nothing.",
  toolset: "console",
  permission: "finance:propose",
  refusals: ["not_found", "conflict"],
  input: callArguments,
  output: {
    property: staff(text),
    hotel: staff(text),
    kind: staff(text),
    title: staff(sentence),
    amount: staff(money),
    reason: staff(text),
    fix: staff(record(fixFields)),
    consequences: staff(list(sentence)),
    needs_second_person: staff(flag, "True when approving only files it for someone else."),
    seen: staff(text, "Send it back to approve exactly this."),
  },
  example: EXAMPLE,

  async run(call, context) {
    const { draft, needsSecondPerson, seen } = await examine(call, context);
    const { hotel, fix } = draft;
    context.note({ detail: fix.kind });
    const output = {
      property: hotel.propertyId,
      hotel: hotel.name,
      kind: fix.kind,
      title: ownWords(kindOf(fix, context).name),
      amount: moneyOf(draft.amountMinor, hotel.currency),
      reason: draft.reason,
      fix: fixValues(draft, hotel.currency),
      consequences: draft.consequences,
      needs_second_person: needsSecondPerson,
      seen,
    };
    return { output };
  },
});

export const decideFix = defineWrite({
  name: "decide_fix",
  title: "Decide a fix",
  description:
    "Files a proposal and approves or rejects it. Where a second person must approve, approving only files it.",
  toolset: "console",
  permission: "finance:propose",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: {
    ...callArguments,
    decision: z.enum(["approve", "reject"]),
    seen: fingerprintArgument.optional(),
    note: freeText("Why it is rejected.").optional(),
  },
  output: filedFields,
  example: { ...EXAMPLE, decision: "reject" },

  async plan({ decision, seen, note = null, ...call }, context) {
    if (decision === "approve" && seen === undefined) throw invalid`To approve, send seen from the preview.`;
    const { draft, needsSecondPerson, seen: current } = await examine(call, context);
    if (seen !== undefined && seen !== current) {
      throw conflict`Things changed after this fix was shown, so nothing was decided. Look again, then decide.`;
    }
    if (decision === "approve") {
      return planFiling(draft, needsSecondPerson ? {} : approvedBy(draft.hotel, context), context);
    }
    const { caller, now } = context;
    return planFiling(draft, { status: "rejected", closedBy: caller.personId, closedAt: now, note }, context);
  },

  replay: replayFiling,
});

export type FixPreview = ReturnType<typeof previewFix.output.view>;
export type FixDecision = ReturnType<typeof decideFix.output.view>;

async function examine(
  call: { tool: string; arguments: object },
  context: ToolContext,
): Promise<{ draft: ReasonedDraft; needsSecondPerson: boolean; seen: string }> {
  const tool = PROPOSALS.find(({ name }) => name === call.tool);
  if (tool === undefined) throw invalid`That tool proposes no fix.`;
  const draft = await tool.draft(validate(tool.input, call.arguments), context);
  const { hotel, subject, amountMinor, fix, reason } = draft;
  const needsSecondPerson = await new Proposals(context.scope, hotel).needSecondPerson();
  const shown = [hotel.propertyId, subject, amountMinor, fix, reason, needsSecondPerson];
  return { draft, needsSecondPerson, seen: sha256(canonicalJson(shown)) };
}
