import { adSpend } from "./ad-spend.ts";
import { cardClearing } from "./card-clearing.ts";
import type { MorningCheck } from "./morning-check.ts";
import { credits } from "./posted-credits.ts";
import { roomCharges } from "./room-charges.ts";
import { supplierInvoices } from "./supplier-invoices.ts";

/** In the order of CHECK_NAMES. */
export const CHECKS: readonly MorningCheck[] = [
  roomCharges,
  cardClearing,
  supplierInvoices,
  adSpend,
  credits,
];
