import { accounts } from "./accounts.ts";
import { adSpend } from "./ad-spend.ts";
import { bankLines } from "./bank-lines.ts";
import { budgets } from "./budgets.ts";
import { invoices } from "./invoices.ts";
import { posChecks } from "./pos-checks.ts";
import { postings } from "./postings.ts";
import { roomStats } from "./room-stats.ts";
import { settlements } from "./settlements.ts";

export const FINANCE_KINDS = [
  roomStats,
  postings,
  posChecks,
  settlements,
  bankLines,
  invoices,
  adSpend,
  budgets,
  accounts,
] as const;
