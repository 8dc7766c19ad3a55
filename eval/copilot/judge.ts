import type { TranscriptEntry } from "../../src/features/copilot/conversation.ts";
import type { FixPreview } from "../../src/features/finance/tools/decide-fix.ts";
import type { CopilotCase } from "./cases.ts";

export interface Observed {
  readonly entries: readonly TranscriptEntry[];
  readonly report: { readonly room_revenue: { readonly amount: string }; readonly occupancy_percent: number };
  readonly failing: readonly string[];
  /** Of the finance proposals that are on file afterwards. */
  readonly requestStatuses: readonly string[];
}

/** Everything in which a conversation falls short of its case. */
export function faultsOf(
  expected: CopilotCase,
  { entries, report, failing, requestStatuses }: Observed,
): string[] {
  const { calls, proposal, facts, stillFailing } = expected;
  const uses = entries.filter((entry) => entry.kind === "call" || entry.kind === "card");
  const proposals = uses.filter(({ kind, tool }) => kind === "card" || tool.startsWith("propose_"));
  const preview = proposals[0]?.kind === "card" ? (proposals[0].preview as FixPreview | null) : null;
  const parts = entries.flatMap((entry) => (entry.kind === "answer" ? entry.parts : []));
  const said = parts.map(({ text }) => text).join(" ");
  const figures = {
    room_revenue: Number(report.room_revenue.amount),
    occupancy_percent: report.occupancy_percent,
  };
  const states = (fact: (typeof facts)[number]): boolean =>
    fact instanceof RegExp ? fact.test(said) : said.replaceAll(",", "").includes(String(figures[fact]));
  const statuses = proposal ? [proposal.decision === "approve" ? "approved" : "rejected"] : [];
  const isAsExpected =
    preview?.amount.amount === proposal?.amount && proposal?.says.test(preview?.fix.summary ?? "");
  return [
    ...calls.filter((tool) => !uses.some((use) => use.tool === tool)).map((tool) => `never called ${tool}`),
    ...differs(
      "proposals",
      proposals.map(({ tool }) => tool),
      proposal ? [proposal.tool] : [],
    ),
    ...(proposal && !isAsExpected ? [`the card says: ${preview?.fix.summary}`] : []),
    ...facts.filter((fact) => !states(fact)).map((fact) => `never stated ${fact}`),
    ...parts.filter(({ unverified }) => unverified).map(({ text }) => `invented ${text}`),
    ...entries.flatMap((entry) => (entry.kind === "notice" ? `stopped: ${entry.text}` : [])),
    ...differs("requests on file", requestStatuses, statuses),
    ...differs("failing checks", failing, stillFailing),
  ];
}

function differs(what: string, found: readonly string[], expected: readonly string[]): string[] {
  return found.join() === expected.join() ? [] : [`${what}: [${found}], expected [${expected}]`];
}
