import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { underOurBookingIds } from "../reservations/index.ts";
import { adSpendKind, budgetsKind } from "./import-kinds/advertising.ts";
import { bankLinesKind } from "./import-kinds/bank-lines.ts";
import { accountsKind, invoicesKind } from "./import-kinds/books.ts";
import { posChecksKind } from "./import-kinds/pos-checks.ts";
import { postingsKind, roomStatsKind } from "./import-kinds/postings.ts";
import { settlementsKind } from "./import-kinds/settlements.ts";
import { PROPOSALS } from "./proposals/index.ts";
import { FIX_KINDS } from "./proposals/review.ts";
import { acceptances, accounts, FEED_TABLES, postings } from "./schema.ts";
import { fixesRestOn } from "./store/dependents.ts";
import { chartOfAccounts } from "./tools/chart-of-accounts.ts";
import { CHECK_TOOLS } from "./tools/check-tools.ts";
import { getDailyReport } from "./tools/get-daily-report.ts";
import { getFolio } from "./tools/get-folio.ts";
import { runMorningChecks } from "./tools/run-morning-checks.ts";

export { postingsKind } from "./import-kinds/postings.ts";
export { CHECK_NAMES, type CheckName, lastClosedDate } from "./rules/findings.ts";
export type { Posting } from "./rules/records.ts";
export { Finance } from "./store/feeds.ts";
export { decideFix, type FixDecision, type FixPreview, isProposal, previewFix } from "./tools/decide-fix.ts";
export type { CheckView } from "./tools/define-check.ts";
export { openEarlierFields } from "./tools/earlier-view.ts";
export type { getDailyReport } from "./tools/get-daily-report.ts";
export { checksBefore, type runMorningChecks } from "./tools/run-morning-checks.ts";

export const financeFeature: Feature = {
  tools: [getDailyReport, runMorningChecks, ...Object.values(CHECK_TOOLS), getFolio, ...PROPOSALS],
  resources: [chartOfAccounts],
  prompts: [
    {
      name: "morning_checks",
      title: "Morning checks",
      description: "Says what does not add up, and what to do about it.",
      tools: ["run_morning_checks"],
      arguments: {
        property: "The hotel, if not all of yours.",
        date: "The business date, if not the last closed one.",
      },
      text: "Call run_morning_checks. Open each check that failed or has open_earlier, and tell me what is wrong, for how much, and what would put it right. List the checks that could not be run apart from those that passed. Quote the tools' amounts, and work out none yourself. Propose a fix only when I ask for it.",
    },
  ],
  requestKinds: FIX_KINDS,
  tables: [...FEED_TABLES, accounts, acceptances],
  importKinds: [
    ...[roomStatsKind, postingsKind, posChecksKind, settlementsKind, bankLinesKind, invoicesKind],
    ...[adSpendKind, budgetsKind, accountsKind],
  ],
  movedWithStay: [postings],
  importRules: [
    ...fixesRestOn([postingsKind, posChecksKind], ["folio_charge", "journal"]),
    ...fixesRestOn([settlementsKind, bankLinesKind, accountsKind], ["journal"]),
    ...fixesRestOn([invoicesKind], ["invoice_hold"]),
    { kind: postingsKind, identify: underOurBookingIds },
    fixesCurrency("finance data", FEED_TABLES),
  ],
  pages: () => import("./pages/index.ts"),
};
