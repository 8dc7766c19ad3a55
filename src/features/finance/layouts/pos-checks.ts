// What tills export. docs/import-formats.md lists the layouts.
import { type HandMade, type Layout, titles } from "../../../engine/importing/layout.ts";

const toast: Layout = {
  name: "Toast",
  signature: [["Location"], ["Paid Date", "Order #", "Order Id"]],
  columns: {
    closed_at: titles("Paid Date, Closed, Paid"),
    outlet: ["Location"],
    check_number: titles("Check #, Checks, Order #"),
    tender: ["Tender", "Type"],
    other_tender: ["Other Type"],
  },
  dateOrder: "mdy",
};

const simphony: Layout = {
  name: "Simphony",
  signature: [titles("Revenue Center, RVC, Location"), titles("Check Number, Check Num, Check #")],
  columns: {},
  dateOrder: "mdy",
};

export const POS_LAYOUTS: readonly Layout[] = [toast, simphony];

/** In this order, so that a gift card is no card and a "room charge" no charge card. */
const TENDER_WORDS = {
  other: /\b(gift|voucher|comp|complimentary|loyalty|city ledger|house account)\b/,
  room: /\b(room|folio|guest account)\b/,
  card: /\b(card|credit|debit|visa|master ?card|mc|amex|american express|diners|discover|maestro|contactless)\b/,
  cash: /\bcash\b/,
};

export const HAND_MADE_POS_CHECKS: HandMade = {
  columns: {
    closed_at: [
      { joined: ["Closed date", "Closed time"] },
      { joined: ["Close date", "Close time"] },
      { joined: ["Date", "Closed time"] },
      { joined: ["Date", "Time"] },
      ...titles(
        "Closed time, Close time, Closed date time, Close date time, Check closed, Closed, Date time",
      ),
    ],
    outlet: titles("Revenue center, Revenue centre, RVC, Location"),
    check_number: titles("Check no, Check num, Check, Receipt number"),
    tender: titles("Tender type, Tender media, Payment type, Payment method, Payment"),
    amount: titles("Tender amount, Check total, Check amount"),
    tax: titles("Tax amount, Tax total, VAT"),
    tip: titles("Tips, Tip amount, Tip total"),
    room: titles("Room number, Room no"),
    voided: titles("Void, Is void"),
  },
  words: { tender: TENDER_WORDS, other_tender: { room: TENDER_WORDS.room } },
};
