// What the approved fixes of a check's findings do for them.

import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { HotelRequest } from "../../requests/index.ts";
import type { Finding } from "./findings.ts";

/** A fix covers the amount that it was approved for, and not a larger one that a later import shows. */
export function covers(fix: HotelRequest, { exceptionId, amountMinor, disproved = [] }: Finding): boolean {
  return (
    fix.subject === exceptionId && (fix.amountMinor ?? 0) >= amountMinor && !disproved.includes(fix.requestId)
  );
}

/** A charge is cut down to what the folio still lacks. */
export function stillToPost(approved: readonly HotelRequest[], findings: readonly Finding[]): HotelRequest[] {
  return approved
    .filter(({ status }) => status !== "posted")
    .map((fix) => {
      const finding = findings.find((each) => covers(fix, each));
      return finding && isCharge(fix) ? { ...fix, amountMinor: finding.amountMinor } : fix;
    });
}

export function notesOnFixes(approved: readonly HotelRequest[], findings: readonly Finding[]): Sentence[] {
  const toPost = approved.filter(({ status }) => status !== "posted");
  const partly = toPost.filter((fix) =>
    findings.some((each) => isCharge(fix) && covers(fix, each) && each.amountMinor !== fix.amountMinor),
  );
  const unseen = approved.filter(
    (fix) => fix.status === "posted" && isCharge(fix) && findings.some((each) => covers(fix, each)),
  );
  return [
    toPost.length > 0 && say`Approved fixes still to be posted: ${toPost.length}.`,
    partly.length > 0 && say`Of those, now owed only in part: ${partly.length}.`,
    unseen.length > 0 && say`Marked posted, which the PMS's next import must confirm: ${unseen.length}.`,
  ].filter((note) => note !== false);
}

/** No feed shows the ledger, so a charge is the only fix that an import can confirm. */
function isCharge({ kind }: HotelRequest): boolean {
  return kind === "folio_charge";
}
