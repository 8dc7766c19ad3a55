import { addDays } from "../../kernel/dates.ts";
import { type Books, dayNumber } from "./books.ts";

interface CardPayment {
  readonly occurred_at: string;
  readonly transaction_id: string;
  /** A refund is negative. */
  readonly gross: number;
  readonly terminal: string;
}

const FEE_PERCENT = 2;

export function batchOf(date: string): string {
  return `B${dayNumber(date)}`;
}

/** A day's batch at the card processor, with its payout and the bank's line for that. */
export function paidOut(date: string, payments: readonly CardPayment[]): Books {
  const batch = batchOf(date);
  const rows = payments.map((payment) => ({
    ...payment,
    type: payment.gross > 0 ? "sale" : "refund",
    fee: (Math.max(payment.gross, 0) * FEE_PERCENT) / 100,
    batch,
  }));
  const net = rows.reduce((sum, { gross, fee }) => sum + gross - fee, 0).toFixed(2);
  const payout = { occurred_at: `${date} 23:59`, transaction_id: batch, type: "payout", gross: net, batch };
  const banked = { date: addDays(date, 1), line_id: `STMT-${dayNumber(date)}`, amount: net };
  return {
    settlements: [...rows, payout],
    bank_lines: [{ ...banked, description: "Card settlement", reference: batch }],
  };
}
