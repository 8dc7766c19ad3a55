import type { CheckName } from "../rules/findings.ts";
import { adSpend } from "./ad-spend.ts";
import { cardClearing } from "./card-clearing.ts";
import type { MorningCheck } from "./morning-check.ts";
import { credits } from "./posted-credits.ts";
import { roomCharges } from "./room-charges.ts";
import { supplierInvoices } from "./supplier-invoices.ts";

export const CHECKS: Readonly<Record<CheckName, MorningCheck>> = {
  room_charges: roomCharges,
  card_clearing: cardClearing,
  supplier_invoices: supplierInvoices,
  ad_spend: adSpend,
  credits,
};
