// What the five checks share: the state of their feeds, and what has become of each thing they find.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { type Money, money } from "../../../kernel/money.ts";
import { joinSentences, type Sentence, say } from "../../../kernel/sentence.ts";
import { oldestAsOf, type Property } from "../../hotels/index.ts";
import { COUNTED_STATUSES, type HotelRequest, Requests, stateOf } from "../../requests/index.ts";
import { covers, notesOnFixes, stillToPost } from "../rules/cover.ts";
import type { Coverage, FeedName, Gap, Period } from "../rules/coverage.ts";
import type { CheckName, CheckStatus, Finding } from "../rules/findings.ts";
import { sumOf } from "../rules/sums.ts";
import { type Acceptance, Acceptances } from "../store/acceptances.ts";
import { type Accepted, setAsideAccepted } from "./accepted.ts";
import { coverageOf, importGap } from "./coverage.ts";

export interface HotelDay {
  readonly hotel: Property;
  /** A closed business date. */
  readonly date: string;
}

export interface Examination<Found extends Finding, Totals> {
  readonly findings: readonly Found[];
  /** What was compared with what, in words. */
  readonly summary: Sentence;
  readonly totals: Totals;
  /** What could not be compared, though the rest could. */
  readonly gaps?: readonly Gap[];
}

export interface MorningCheck<Found extends Finding = Finding, Totals = unknown> {
  readonly name: CheckName;
  /** The import kinds that must have come in since the day closed. */
  readonly feeds: readonly FeedName[];
  /** Every feed that it reads, with the days that bear on this one. */
  reads(day: HotelDay): readonly (Period & { readonly feed: FeedName })[];
  /** Gives the reason instead when there is nothing to compare: empty against empty is never a pass. */
  examine(
    day: HotelDay,
    context: ToolContext,
    coverage: Coverage,
  ): Promise<Examination<Found, Totals> | Sentence>;
}

export interface Verdict<Found extends Finding, Totals> {
  readonly status: CheckStatus;
  readonly summary: Sentence;
  /** The money at issue, while the check fails. */
  readonly difference: Money | null;
  /** All that was found, fixed or not. */
  readonly findings: readonly Found[];
  /** What no approved fix covers, each with the latest fix that waits or was rejected. */
  readonly exceptions: readonly { readonly finding: Found; readonly request: HotelRequest | undefined }[];
  /** What a person has said needs no fix. */
  readonly accepted: readonly Accepted<Found>[];
  /** Approved fixes that nobody has marked posted, each for what is still owed. */
  readonly toPost: readonly HotelRequest[];
  readonly totals: Totals | null;
  readonly asOf: string | null;
  readonly coverage: Coverage;
  readonly gaps: readonly Gap[];
}

export async function runCheck<Found extends Finding, Totals>(
  check: MorningCheck<Found, Totals>,
  day: HotelDay,
  context: ToolContext,
): Promise<Verdict<Found, Totals>> {
  const { hotel } = day;
  const coverage = await coverageOf(check, day, context);
  const asOf = oldestAsOf(coverage.filter(({ feed }) => check.feeds.includes(feed)));
  const unjudged = (gap: Gap): Verdict<Found, Totals> => ({
    ...gap,
    difference: null,
    findings: [],
    exceptions: [],
    accepted: [],
    toPost: [],
    totals: null,
    asOf,
    coverage,
    gaps: [gap],
  });
  const gap = importGap(check.feeds, coverage, day);
  if (gap) return unjudged(gap);
  const examination = await check.examine(day, context, coverage);
  if (!("findings" in examination)) return unjudged({ status: "no_data", summary: examination });
  return { ...(await verdictOn(examination, hotel, context)), asOf, coverage };
}

/** Sets what was found against what people have done about it. */
export async function verdictOn<Found extends Finding, Totals>(
  examination: Examination<Found, Totals>,
  hotel: Property,
  context: ToolContext,
): Promise<Omit<Verdict<Found, Totals>, "asOf" | "coverage">> {
  const subjects = examination.findings.map((finding) => finding.exceptionId);
  const fixes = await new Requests(context).about(hotel, subjects);
  const acceptances = await new Acceptances(context.scope, hotel).standingFor(subjects);
  return judge(examination, fixes, acceptances, hotel.currency);
}

/** `gap` says why the check's feeds cannot judge the day. */
export async function feedsFor(
  check: Pick<MorningCheck, "feeds" | "reads">,
  day: HotelDay,
  context: ToolContext,
): Promise<{ gap: Gap | undefined }> {
  return { gap: importGap(check.feeds, await coverageOf(check, day, context), day) };
}

function judge<Found extends Finding, Totals>(
  { findings, summary, totals, gaps = [] }: Examination<Found, Totals>,
  fixes: readonly HotelRequest[],
  acceptances: readonly Acceptance[],
  currency: string,
): Omit<Verdict<Found, Totals>, "asOf" | "coverage"> {
  const approved = fixes.filter(({ status }) => COUNTED_STATUSES.includes(status));
  const undone = fixes.filter(({ status }) => stateOf(status) === "waiting" || status === "rejected");
  const isFixed = (finding: Found): boolean => approved.some((fix) => covers(fix, finding));
  const unfixed = findings
    .filter((finding) => !isFixed(finding))
    .map((finding) => ({
      finding,
      request: undone.findLast(({ subject }) => subject === finding.exceptionId),
    }));
  const { exceptions, accepted } = setAsideAccepted(unfixed, acceptances, currency);
  const toPost = stillToPost(approved, findings);
  const atIssue = money(
    sumOf(exceptions, ({ finding }) => finding.amountMinor),
    currency,
  );
  const fails = exceptions.length > 0;
  const notes = [
    ...(fails ? [say`Exceptions: ${exceptions.length}, worth ${atIssue}.`] : []),
    ...(accepted.length > 0 ? [say`Exceptions that a person accepted: ${accepted.length}.`] : []),
    ...notesOnFixes(approved, findings),
  ];
  return {
    status: fails ? "fail" : (gaps[0]?.status ?? "pass"),
    summary: joinSentences([summary, ...gaps.map((gap) => gap.summary), ...notes]),
    difference: fails ? atIssue : null,
    findings,
    exceptions,
    accepted,
    toPost,
    totals,
    gaps,
  };
}
