import {
  list,
  money,
  nullable,
  number,
  record,
  sentence,
  staff,
  text,
} from "../../../engine/tools/shapes.ts";
import { formatAmount, money as moneyOf } from "../../../kernel/money.ts";
import { cardClearing } from "../checks/card-clearing.ts";
import { defineCheck } from "./define-check.ts";

const bankLineView = record({ line_id: staff(text), date: staff(text), amount: staff(money) });
const lineView = record({ account: staff(text), debit: staff(number), credit: staff(number) });

export const checkCardClearing = defineCheck({
  check: cardClearing,
  title: "Check card clearing",
  description: "Compares card takings with the processor's report and the bank, with the journal to propose.",
  totals: {
    fields: {
      taken: staff(money),
      processed: staff(money),
      in_transit: staff(money),
      earlier_in_transit: staff(money),
      payouts_in_transit: staff(money),
      fees: staff(money),
    },
    values: (totals, { hotel: { currency } }) => ({
      taken: moneyOf(totals.takenMinor, currency),
      processed: moneyOf(totals.processedMinor, currency),
      in_transit: moneyOf(totals.inTransitMinor, currency),
      earlier_in_transit: moneyOf(totals.earlierInTransitMinor, currency),
      payouts_in_transit: moneyOf(totals.payoutsInTransitMinor, currency),
      fees: moneyOf(totals.feesMinor, currency),
    }),
  },
  exception: {
    fields: {
      problem: staff(text, "unrecorded_refund, unrecorded_sale, chargeback, unsettled or unbanked_payout."),
      date: staff(text),
      reference: staff(text),
      place: staff(nullable(text), "The terminal or the outlet."),
      bank_line: staff(nullable(bankLineView)),
    },
    values: ({ problem, date, reference, place, bankLine }, { hotel }) => ({
      problem,
      date,
      reference,
      place,
      bank_line: bankLine && {
        line_id: bankLine.lineId,
        date: bankLine.date,
        amount: moneyOf(bankLine.amountMinor, hotel.currency),
      },
    }),
  },
  fix: {
    tool: "propose_journal",
    fields: {
      property: staff(text),
      lines: staff(list(lineView)),
      exception_id: staff(text),
      reason: staff(sentence),
    },
    values: ({ journal, exceptionId, description }, { hotel }) => {
      const side = (minor: number): number =>
        Number(formatAmount(moneyOf(Math.max(minor, 0), hotel.currency)));
      return (
        journal && {
          property: hotel.propertyId,
          lines: journal.map(({ account, amountMinor }) => ({
            account,
            debit: side(amountMinor),
            credit: side(-amountMinor),
          })),
          exception_id: exceptionId,
          reason: description,
        }
      );
    },
  },
});
