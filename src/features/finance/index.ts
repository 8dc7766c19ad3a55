import type { ReadTool, Tool } from "../../engine/tools/define.ts";
import { PROPOSALS } from "./proposals/index.ts";
import type { CheckName } from "./rules/findings.ts";
import { checkAdSpend } from "./tools/check-ad-spend.ts";
import { checkCardClearing } from "./tools/check-card-clearing.ts";
import { checkCredits } from "./tools/check-credits.ts";
import { checkRoomCharges } from "./tools/check-room-charges.ts";
import { checkSupplierInvoices } from "./tools/check-supplier-invoices.ts";
import type { CheckView } from "./tools/define-check.ts";
import { getDailyReport } from "./tools/get-daily-report.ts";
import { getFolio } from "./tools/get-folio.ts";
import { runMorningChecks } from "./tools/run-morning-checks.ts";

export const CHECK_TOOLS: Readonly<Record<CheckName, ReadTool<CheckView>>> = {
  room_charges: checkRoomCharges,
  card_clearing: checkCardClearing,
  supplier_invoices: checkSupplierInvoices,
  ad_spend: checkAdSpend,
  credits: checkCredits,
};

export const finance: readonly Tool[] = [
  getDailyReport,
  runMorningChecks,
  ...Object.values(CHECK_TOOLS),
  getFolio,
  ...PROPOSALS,
];
