// What the five checks share: the state of their feeds, and what has become of each thing they find.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { businessDate } from "../../../kernel/dates.ts";
import { type Money, money } from "../../../kernel/money.ts";
import { joinSentences, ownWords, type Sentence, say } from "../../../kernel/sentence.ts";
import { oldestAsOf, Properties, type Property } from "../../hotels/index.ts";
import { COUNTED_STATUSES, type HotelRequest, Requests, stateOf } from "../../requests/index.ts";
import { covers, notesOnFixes, stillToPost } from "../rules/cover.ts";
import type { CheckName, CheckStatus, Finding } from "../rules/findings.ts";
import { sumOf } from "../rules/sums.ts";
import { type Acceptance, Acceptances } from "../store/acceptances.ts";
import { type Accepted, setAsideAccepted } from "./accepted.ts";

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
}

export interface MorningCheck<Found extends Finding = Finding, Totals = unknown> {
  readonly name: CheckName;
  /** The import kinds that must have come in since the day closed. */
  readonly feeds: readonly string[];
  /** Gives the reason instead when there is nothing to compare: empty against empty is never a pass. */
  examine(day: HotelDay, context: ToolContext): Promise<Examination<Found, Totals> | Sentence>;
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
}

export async function runCheck<Found extends Finding, Totals>(
  check: MorningCheck<Found, Totals>,
  day: HotelDay,
  context: ToolContext,
): Promise<Verdict<Found, Totals>> {
  const { hotel } = day;
  const { asOf, gap } = await feedsFor(check, day, context);
  const unjudged = {
    difference: null,
    findings: [],
    exceptions: [],
    accepted: [],
    toPost: [],
    totals: null,
    asOf,
  };
  if (gap) return { ...unjudged, ...gap };
  const examination = await check.examine(day, context);
  if (!("findings" in examination)) return { ...unjudged, status: "no_data", summary: examination };
  return { ...(await verdictOn(examination, hotel, context)), asOf };
}

/** Sets what was found against what people have done about it. */
export async function verdictOn<Found extends Finding, Totals>(
  examination: Examination<Found, Totals>,
  hotel: Property,
  context: ToolContext,
): Promise<Omit<Verdict<Found, Totals>, "asOf">> {
  const subjects = examination.findings.map((finding) => finding.exceptionId);
  const fixes = await new Requests(context).about(hotel, subjects);
  const acceptances = await new Acceptances(context.scope, hotel).standingFor(subjects);
  return judge(examination, fixes, acceptances, hotel.currency);
}

/** `gap` says why the check's feeds cannot judge the day. */
export async function feedsFor(
  check: Pick<MorningCheck, "feeds">,
  { hotel, date }: HotelDay,
  { scope }: ToolContext,
): Promise<{ asOf: string | null; gap?: { status: CheckStatus; summary: Sentence } }> {
  const imported = await new Properties(scope).feedsOf(hotel);
  const feeds = check.feeds.map((kind) => ({ kind, asOf: imported.get(kind) ?? null }));
  const asOf = oldestAsOf(feeds);
  const missing = feeds.filter((feed) => feed.asOf === null);
  if (missing.length > 0) {
    const summary = say`Not checked: this hotel has never imported ${kindsOf(missing)}.`;
    return { asOf, gap: { status: "no_data", summary } };
  }
  const old = feeds.filter((feed) => feed.asOf !== null && businessDate(feed.asOf, hotel) <= date);
  const summary = say`Not checked: nothing has been imported for ${kindsOf(old)} since ${date} closed.`;
  return old.length > 0 ? { asOf, gap: { status: "stale", summary } } : { asOf };
}

function kindsOf(feeds: readonly { kind: string }[]): Sentence {
  return ownWords(feeds.map(({ kind }) => kind).join(", "));
}

function judge<Found extends Finding, Totals>(
  { findings, summary, totals }: Examination<Found, Totals>,
  fixes: readonly HotelRequest[],
  acceptances: readonly Acceptance[],
  currency: string,
): Omit<Verdict<Found, Totals>, "asOf"> {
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
    status: fails ? "fail" : "pass",
    summary: joinSentences([summary, ...notes]),
    difference: fails ? atIssue : null,
    findings,
    exceptions,
    accepted,
    toPost,
    totals,
  };
}
