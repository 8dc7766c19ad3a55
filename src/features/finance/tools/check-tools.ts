import type { ReadTool } from "../../../engine/tools/define.ts";
import type { CheckName } from "../rules/findings.ts";
import { checkAdSpend } from "./check-ad-spend.ts";
import { checkCardClearing } from "./check-card-clearing.ts";
import { checkCredits } from "./check-credits.ts";
import { checkRoomCharges } from "./check-room-charges.ts";
import { checkSupplierInvoices } from "./check-supplier-invoices.ts";
import type { CheckView } from "./define-check.ts";

export const CHECK_TOOLS: Readonly<Record<CheckName, ReadTool<CheckView>>> = {
  room_charges: checkRoomCharges,
  card_clearing: checkCardClearing,
  supplier_invoices: checkSupplierInvoices,
  ad_spend: checkAdSpend,
  credits: checkCredits,
};
