import { expect, test } from "vitest";
import { type CardFinding, unrecordedFinding } from "../../../src/features/finance/rules/card-findings.ts";
import type { Account, BankLine } from "../../../src/features/finance/rules/records.ts";

const date = "2026-03-10";
const hotel = { currency: "EUR", dollarMinor: 100, journalCapMinor: null };
const chart: Account[] = [
  { code: "1150", name: "Card clearing", type: "asset", purpose: "card_clearing" },
  { code: "4900", name: "Refunds", type: "income", purpose: "sales_refunds" },
];

function unrecorded(type: "sale" | "refund" | "chargeback", bankLine?: BankLine): CardFinding {
  const amountMinor = type === "sale" ? 4000 : -4000;
  const amounts = { amountMinor, grossMinor: amountMinor, feeMinor: 0 };
  const row = { date, occurredAt: `${date}T12:00:00Z`, transactionId: "TX-7", batch: null, terminal: null };
  return unrecordedFinding({ ...row, ...amounts, type }, bankLine, { hotel, chart });
}

test.each(["sale", "refund", "chargeback"] as const)("an unrecorded %s names its transaction", (type) => {
  expect(String(unrecorded(type).description)).toContain("transaction TX-7");
});

test("a journal is said to resolve a bank line only when one was found", () => {
  const line = { date, lineId: "1", amountMinor: -4000, description: "TX-7", reference: null };
  expect(String(unrecorded("refund", line).advice)).toContain("also resolves the bank line");
  expect(String(unrecorded("refund").advice)).toBe("Debit Refunds and credit Card clearing.");
});
