import type { CheckName } from "../../domain/finance/findings.ts";
import type { ReadTool, Tool } from "../../engine/tools/define.ts";
import { checkAdSpend } from "./check-ad-spend.ts";
import { checkCardClearing } from "./check-card-clearing.ts";
import { checkCredits } from "./check-credits.ts";
import { checkRoomCharges } from "./check-room-charges.ts";
import { checkSupplierInvoices } from "./check-supplier-invoices.ts";
import type { CheckView } from "./define-check.ts";
import { getDailyReport } from "./get-daily-report.ts";
import { getFolio } from "./get-folio.ts";
import { PROPOSALS } from "./proposals/index.ts";
import { runMorningChecks } from "./run-morning-checks.ts";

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
