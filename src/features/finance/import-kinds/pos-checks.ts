// What tills export. docs/reference/import-formats.md lists the layouts.
import {
  freeText,
  hotelTime,
  label,
  oneOf,
  serialNumber,
  signedAmount,
  wholeNumber,
  yesOrNo,
} from "../../../engine/importing/cells.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { addDays } from "../../../kernel/dates.ts";
import { posPayments, TENDERS } from "../schema.ts";
import { defineFeed } from "./feed.ts";
import { AMOUNT, DATE_AND_TIME, NEVER_PAID, ROOM, STATUS, someOf, TIME_ZONE, TOTAL } from "./languages.ts";
import { splitByTender, square, TENDER_COLUMNS, totalPaid } from "./square.ts";

const toast: Layout = {
  name: "Toast",
  signature: [
    ["Location", "Payment Id", "Check Id", "Dining Option"],
    ["Paid Date", "Order #", "Order Id"],
  ],
  columns: {
    closed_at: titles("Paid Date, Closed, Paid"),
    outlet: ["Location"],
    check_number: titles("Check #, Checks, Order #"),
    tender: ["Tender", "Type"],
    other_tender: ["Other Type"],
  },
  // The export of a single location does not name it.
  implied: { outlet: "Restaurant" },
  dateOrder: "mdy",
};

const simphony: Layout = {
  name: "Simphony",
  signature: [titles("Revenue Center, RVC, Location"), titles("Check Number, Check Num, Check #")],
  columns: {},
  dateOrder: "mdy",
};

/** In this order, so that a gift card is no card and a "room charge" no charge card. */
const TENDER_WORDS = {
  other: someOf(
    "gift, voucher, comp, complimentary, loyalty, city ledger, house account, gutschein, cadeau, regalo, vale, buono, presente, cadeaubon, cadeaukaart",
  ),
  room: someOf(
    "room, folio, guest account, zimmer, zimmerrechnung, chambre, habitación, camera, quarto, kamer, kamerrekening",
  ),
  card: someOf(
    "card, credit, debit, visa, master ?card, mc, amex, american express, diners, discover, maestro, contactless, karte, kreditkarte, kartenzahlung, girocard, carte, cb, tarjeta, carta, bancomat, cartão, multibanco, pin, pinpas, kaart, creditcard",
  ),
  cash: someOf("cash, ^bar$, bargeld, barzahlung, espèces, efectivo, contanti, dinheiro, numerário, contant"),
};

function nightOf(closedAt: string): string {
  return addDays(closedAt.slice(0, 10), closedAt.slice(11) < "05:00" ? -1 : 0);
}

/** A row is one payment of a check. */
export const posChecksKind = defineFeed({
  name: "pos_checks",
  table: posPayments,
  columns: {
    closed_at: { type: hotelTime, required: true },
    outlet: { type: freeText(200), required: true },
    check_number: { type: serialNumber(64), required: true },
    tender: { type: oneOf(TENDERS), required: true },
    part: { type: wholeNumber(9999, { least: 1 }) },
    amount: { type: signedAmount, required: true },
    tax: { type: signedAmount },
    tip: { type: signedAmount, default: 0 },
    room: { type: label(64), hasPlaceholders: true },
    voided: { type: yesOrNo, default: false, hasPlaceholders: true },
  },
  // Counted over a night and not a minute, so that a later closing with the same part is the check reopened.
  numbered: { column: "part", countedAs: ({ closed_at }) => ({ closed_at: nightOf(String(closed_at)) }) },
  mainAmount: "amount",
  layouts: [square, toast, simphony],
  handMade: {
    columns: {
      closed_at: [
        { joined: ["Closed date", "Closed time"] },
        { joined: ["Close date", "Close time"] },
        { joined: ["Date", "Closed time"] },
        ...DATE_AND_TIME,
        ...titles(
          "Closed time, Close time, Closed date time, Close date time, Check closed, Closed, Date time, Zeitpunkt, Date et heure, Fecha y hora, Data e ora, Data e hora, Datum en tijd",
        ),
      ],
      outlet: titles(
        "Revenue center, Revenue centre, RVC, Location, Verkaufsstelle, Point de vente, Punto de venta, Punto vendita, Ponto de venda, Verkooppunt",
      ),
      check_number: titles(
        "Check no, Check num, Check, Receipt number, Bonnummer, Belegnummer, Rechnungsnummer, Ticket, Numéro de ticket, Número de ticket, Scontrino, Numero scontrino, Talão",
      ),
      tender: titles(
        "Tender type, Tender media, Payment type, Payment method, Payment, Zahlungsart, Zahlart, Mode de paiement, Moyen de paiement, Forma de pago, Método de pago, Metodo di pagamento, Forma de pagamento, Betaalwijze, Betaalmethode",
      ),
      amount: [...titles("Tender amount, Check total, Check amount"), ...AMOUNT],
      total: TOTAL,
      status: STATUS,
      time_zone: TIME_ZONE,
      tax: titles("Tax amount, Tax total, VAT, MwSt, USt, TVA, IVA, BTW"),
      tip: titles("Tips, Tip amount, Tip total, Trinkgeld, Pourboire, Propina, Mancia, Gorjeta, Fooi"),
      room: ROOM,
      voided: titles("Void, Is void, Storniert, Storno, Annulé, Anulado, Annullato, Geannuleerd"),
    },
    words: { tender: TENDER_WORDS, other_tender: { room: TENDER_WORDS.room } },
  },
  inputs: {
    total: { type: signedAmount, standsFor: "amount" },
    gratuity: { type: signedAmount },
    other_tender: { type: oneOf(TENDERS) },
    status: { type: freeText(200) },
    time_zone: { type: freeText(64) },
    ...TENDER_COLUMNS,
  },
  split: splitByTender,

  combine(row) {
    const [total, gratuity] = [totalPaid(row), row.amount("gratuity")];
    const tip = (row.amount("tip") ?? 0) + (gratuity ?? 0);
    const isRoomCharge = row.text("tender").toLowerCase() === "other" && row.text("other_tender") === "room";
    return {
      // A total has the tax and the tip in it, whatever the file's amount has.
      amount: total === undefined ? undefined : total - tip,
      tip: gratuity === undefined ? undefined : tip,
      tender: isRoomCharge ? "room" : undefined,
      voided: NEVER_PAID.test(row.text("status")) ? "true" : undefined,
    };
  },
});
