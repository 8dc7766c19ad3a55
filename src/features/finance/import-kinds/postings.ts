// What a PMS exports for finance. docs/reference/import-formats.md lists the layouts.

import {
  date,
  exactText,
  freeText,
  label,
  oneOf,
  serialNumber,
  signedAmount,
  wholeNumber,
} from "../../../engine/importing/cells.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { POSTING_TYPES, postings, roomStats } from "../schema.ts";
import { ErasedFolios } from "../store/erased.ts";
import { DEBIT_AND_CREDIT, defineFeed, differenceOf } from "./feed.ts";
import { AMOUNT, anyOf, CREDIT, DATE, DEBIT, DESCRIPTION, REFERENCE, ROOM, TYPE } from "./languages.ts";

const opera: Layout = {
  name: "OPERA journal",
  signature: [["TRX_NO"], ["TRX_CODE", "CASHIER_DEBIT"]],
  columns: {
    posting_id: ["TRX_NO"],
    code: ["TRX_CODE"],
    date: ["BUSINESS_DATE", "BUSINESS_FORMAT_DATE", "TRX_DATE"],
    debit: ["CASHIER_DEBIT"],
    credit: ["CASHIER_CREDIT"],
    description: ["TRX_DESC"],
    booking_id: ["CONFIRMATION_NO"],
    check_number: ["CHEQUE_NUMBER"],
  },
  // A subtotal repeats the date of the lines above it.
  skip: [{ column: "posting_id", when: /^(?:(?:grand|sub)[ -]?)?totals?\b/i, cause: "total row" }],
  hotelCode: "RESORT",
  footer: /^(SUM|COUNT|CS|CF)_|^LOGO$/i,
  dateOrder: "dmy",
};

export const postingsKind = defineFeed({
  name: "postings",
  table: postings,
  columns: {
    date: { type: date, required: true },
    posting_id: { type: serialNumber(64), required: true },
    amount: { type: signedAmount, required: true },
    type: { type: oneOf(POSTING_TYPES), hasPlaceholders: true },
    code: { type: label(64) },
    description: { type: freeText(2000) },
    room: { type: label(64), hasPlaceholders: true },
    booking_id: { type: exactText(64), hasPlaceholders: true },
    outlet: { type: freeText(200), hasPlaceholders: true },
    check_number: { type: serialNumber(64), hasPlaceholders: true },
    reference: { type: freeText(2000) },
  },
  mainAmount: "amount",
  ofErasedGuests: (records, database) => new ErasedFolios(database).among(records),
  layouts: [opera],
  handMade: {
    columns: {
      date: [...titles("Business date, Posting date, Transaction date, Buchungsdatum"), ...DATE],
      posting_id: titles(
        "Transaction id, Transaction number, Transaction no, Posting number, Posting no, Id, Belegnummer, Transaktionsnummer, Numéro de transaction, Número de transacción, Numero transazione, Número da transação, Transactienummer",
      ),
      code: titles("Transaction code"),
      amount: AMOUNT,
      debit: DEBIT,
      credit: CREDIT,
      type: TYPE,
      description: DESCRIPTION,
      reference: REFERENCE,
      room: ROOM,
      booking_id: titles("Confirmation number, Reservation number, Booking"),
      outlet: titles("Revenue center, Revenue centre"),
      check_number: titles("Check no, Check"),
    },
    words: {
      type: {
        charge: anyOf("débit, revenue, belastung, umsatz, prestation, cargo, addebito, débito, omzet"),
        payment: anyOf("zahlung, paiement, règlement, pago, pagamento, betaling"),
        credit: anyOf(
          "rebate, allowance, adjustment, gutschrift, avoir, descuento, abbuono, desconto, korting",
        ),
      },
    },
  },
  inputs: DEBIT_AND_CREDIT,

  combine(row) {
    const amount = differenceOf(row, "debit", "credit");
    if (amount === undefined) return {};
    // A payment stands in the credit column, and a rebate in the debit column below zero.
    const type = row.amount("credit") ? "payment" : amount < 0 ? "credit" : "charge";
    return { amount, type: row.text("type") || type };
  },
});

export const roomStatsKind = defineFeed({
  name: "room_stats",
  table: roomStats,
  columns: {
    date: { type: date, required: true },
    rooms_sold: { type: wholeNumber(100_000), required: true },
    rooms_available: { type: wholeNumber(100_000) },
    room_revenue: { type: signedAmount, required: true },
    food_beverage: { type: signedAmount },
  },
  mainAmount: "room_revenue",
  handMade: {
    columns: {
      date: [...titles("Business date, Day"), ...DATE],
      rooms_sold: titles(
        "Rooms occupied, Occupied rooms, Room nights, Sold, Verkaufte Zimmer, Belegte Zimmer, Chambres vendues, Habitaciones vendidas, Camere vendute, Quartos vendidos, Verkochte kamers",
      ),
      rooms_available: titles(
        "Available rooms, Total rooms, Available, Verfügbare Zimmer, Chambres disponibles, Habitaciones disponibles, Camere disponibili, Quartos disponíveis, Beschikbare kamers",
      ),
      room_revenue: titles(
        "Rooms revenue, Accommodation revenue, Logisumsatz, Zimmerumsatz, CA hébergement, Ingresos de habitaciones, Ricavi camere, Receita de quartos, Kameromzet",
      ),
      food_beverage: titles(
        "Food beverage revenue, Food and beverage revenue, Food and beverage, F&B revenue, F&B",
      ),
    },
  },
});
