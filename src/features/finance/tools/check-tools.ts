// The tool of each check in checks/: what it shows of the totals and of each exception, and the fix it offers.
import type { ReadTool } from "../../../engine/tools/define.ts";
import {
  integer,
  list,
  money,
  nullable,
  number,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { dayOfMonth, daysInMonthOf } from "../../../kernel/dates.ts";
import { formatAmount, money as moneyOf, moneyOrNull } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import { adSpend } from "../checks/ad-spend.ts";
import { cardClearing } from "../checks/card-clearing.ts";
import type { HotelDay } from "../checks/morning-check.ts";
import { credits } from "../checks/posted-credits.ts";
import { roomCharges } from "../checks/room-charges.ts";
import { supplierInvoices } from "../checks/supplier-invoices.ts";
import type { ChannelPace } from "../rules/ad-spend.ts";
import type { CheckName } from "../rules/findings.ts";
import { hasLiveFix } from "../rules/posted-charges.ts";
import { sumOf } from "../rules/sums.ts";
import { type CheckView, defineCheck } from "./define-check.ts";

const checkRoomCharges = defineCheck({
  check: roomCharges,
  title: "Check room charges",
  description:
    "Finds POS checks signed to a room that are not on its folio as signed, with the charge to propose.",
  totals: {
    fields: { checks: staff(integer), signed: staff(money), posted: staff(money) },
    values: ({ count, signedMinor, postedMinor }, { hotel }) => ({
      checks: count,
      signed: moneyOf(signedMinor, hotel.currency),
      posted: moneyOf(postedMinor, hotel.currency),
    }),
  },
  exception: {
    fields: {
      problem: staff(text, "missing, short, over or wrong_room."),
      outlet: staff(text),
      check_number: staff(text),
      closed_at: staff(text, "On the hotel's clock."),
      room: staff(nullable(text)),
      booking_id: staff(nullable(text), "Who held the room then."),
      posted: staff(money),
      net: staff(nullable(money), "With vat and tip, what is still to post."),
      vat: staff(nullable(money)),
      tip: staff(nullable(money)),
    },
    values: ({ problem, check, room, stay, postedMinor, split }, { hotel: { currency } }) => ({
      problem,
      outlet: check.outlet,
      check_number: check.checkNumber,
      closed_at: check.closedAt,
      room,
      booking_id: stay?.bookingId ?? null,
      posted: moneyOf(postedMinor, currency),
      net: moneyOrNull(split?.netMinor ?? null, currency),
      vat: moneyOrNull(split?.taxMinor ?? null, currency),
      tip: moneyOrNull(split?.tipMinor ?? null, currency),
    }),
  },
  fix: {
    tool: "propose_folio_charge",
    fields: {
      property: staff(text),
      date: staff(text),
      outlet: staff(text),
      check_number: staff(text),
      reason: staff(sentence),
    },
    values: ({ check, room, split, spent }, { hotel }) =>
      split === null || room === null || hasLiveFix({ check, spent })
        ? null
        : {
            property: hotel.propertyId,
            date: check.date,
            outlet: check.outlet,
            check_number: check.checkNumber,
            reason: say`The check was signed to room ${room} and is not on the folio in full.`,
          },
  },
});

const bankLineView = record({ line_id: staff(text), date: staff(text), amount: staff(money) });
const lineView = record({ account: staff(text), debit: staff(number), credit: staff(number) });

const checkCardClearing = defineCheck({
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

const checkSupplierInvoices = defineCheck({
  check: supplierInvoices,
  title: "Check supplier invoices",
  description: "Finds bills of the last 31 days that repeat an earlier one, with the hold to propose.",
  totals: {
    fields: { from: staff(text), invoices: staff(integer), billed: staff(money) },
    values: ({ from, count, billedMinor }, { hotel }) => ({
      from,
      invoices: count,
      billed: moneyOf(billedMinor, hotel.currency),
    }),
  },
  exception: {
    fields: {
      supplier: staff(text),
      invoice_number: staff(text),
      invoice_date: staff(text),
      due_date: staff(nullable(text)),
      original_number: staff(text),
      original_date: staff(text),
      matched_on: staff(text, "number, or amount alone."),
    },
    values: ({ invoice, original, match }) => ({
      supplier: invoice.supplier,
      invoice_number: invoice.invoiceNumber,
      invoice_date: invoice.date,
      due_date: invoice.dueDate,
      original_number: original.invoiceNumber,
      original_date: original.date,
      matched_on: match,
    }),
  },
  fix: {
    tool: "propose_invoice_hold",
    fields: {
      property: staff(text),
      supplier: staff(text),
      invoice_number: staff(text),
      invoice_date: staff(text),
      copy: staff(integer),
      reason: staff(sentence),
    },
    values: ({ invoice, original }, { hotel }) => ({
      property: hotel.propertyId,
      supplier: invoice.supplier,
      invoice_number: invoice.invoiceNumber,
      invoice_date: invoice.date,
      copy: invoice.copy,
      reason: say`It looks like a duplicate of invoice ${original.invoiceNumber} of ${original.date}.`,
    }),
  },
});

const paceFields = { spent: staff(money), projected: staff(money), budget: staff(nullable(money)) };

const checkAdSpend = defineCheck({
  check: adSpend,
  title: "Check ad spend",
  description:
    "Projects each channel's spend so far to the month's end, against its budget. There is no fix: marketing decides.",
  totals: {
    fields: { days_elapsed: staff(integer), days_in_month: staff(integer), ...paceFields },
    values: (channels, day) => ({
      days_elapsed: dayOfMonth(day.date),
      days_in_month: daysInMonthOf(day.date),
      ...paceValues(together(channels), day),
    }),
  },
  exception: {
    fields: { channel: staff(text), ...paceFields },
    values: (finding, day) => ({ channel: finding.channel, ...paceValues(finding, day) }),
  },
});

type Pace = Omit<ChannelPace, "channel">;

function together(channels: readonly Pace[]): Pace {
  const total = (figure: keyof Pace): number => sumOf(channels, (pace) => pace[figure] ?? 0);
  return {
    spentMinor: total("spentMinor"),
    projectedMinor: total("projectedMinor"),
    budgetMinor: total("budgetMinor"),
  };
}

function paceValues(pace: Pace, { hotel: { currency } }: HotelDay): ValuesOf<typeof paceFields> {
  return {
    spent: moneyOf(pace.spentMinor, currency),
    projected: moneyOf(pace.projectedMinor, currency),
    budget: moneyOrNull(pace.budgetMinor, currency),
  };
}

const checkCredits = defineCheck({
  check: credits,
  title: "Check credits",
  description: "Finds credits granted in the last 31 days that are not on a folio as granted.",
  totals: {
    fields: { from: staff(text), credits: staff(integer), granted: staff(money) },
    values: ({ from, count, grantedMinor }, { hotel }) => ({
      from,
      credits: count,
      granted: moneyOf(grantedMinor, hotel.currency),
    }),
  },
  exception: {
    fields: {
      credit_id: staff(text),
      booking_id: staff(text),
      granted_on: staff(text),
      granted: staff(money),
      posted: staff(money),
    },
    values: ({ credit, postedMinor }, { hotel }) => ({
      credit_id: credit.requestId,
      booking_id: credit.bookingId,
      granted_on: credit.grantedOn,
      granted: moneyOf(credit.amountMinor, hotel.currency),
      posted: moneyOf(postedMinor, hotel.currency),
    }),
  },
});

export const CHECK_TOOLS: Readonly<Record<CheckName, ReadTool<CheckView>>> = {
  room_charges: checkRoomCharges,
  card_clearing: checkCardClearing,
  supplier_invoices: checkSupplierInvoices,
  ad_spend: checkAdSpend,
  credits: checkCredits,
};
