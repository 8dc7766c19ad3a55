// Reservation exports, modelled on what each program writes. docs/reference/import-formats.md lists them.
import { type HandMade, type Layout, titles } from "../../engine/importing/layout.ts";
import { BOOKING_HEADERS, CONFIRMATION_CODE, RESERVATION_NUMBER } from "./headers.ts";
import { STATUS_WORDS } from "./status-words.ts";

const opera: Layout = {
  name: "OPERA",
  signature: [
    ["CONFIRMATION_NO", "RESV_NAME_ID"],
    ["RESV_NAME_ID", "RESV_STATUS", "ROOM_CATEGORY_LABEL", "TRUNC_BEGIN", "SHARE_AMOUNT", "TRACE_TEXT"],
  ],
  columns: {
    booking_id: ["CONFIRMATION_NO", "RESV_NAME_ID"],
    guest_name: ["FULL_NAME"],
    check_in: ["ARRIVAL", "TRUNC_BEGIN"],
    check_out: ["DEPARTURE", "TRUNC_END"],
    room: ["ROOM", "ROOM_NO"],
    room_type: ["ROOM_CATEGORY_LABEL"],
    status: ["RESV_STATUS"],
    rate: ["SHARE_AMOUNT"],
    total: ["SHARE_AMOUNT_PER_STAY"],
    reference: ["EXTERNAL_REFERENCE"],
    notes: ["TRACE_TEXT"],
    rate_plan: ["RATE_CODE"],
    vip: ["VIP", "VIP_STATUS"],
  },
  words: {
    status: { confirmed: /^due in$/, in_house: /^(ckin|due out)$/, checked_out: /^ckot$/, no_show: /^nosh$/ },
  },
  skip: [{ column: "room_type", when: /^(PM|PI)$/i, cause: "pseudo room" }],
  repeatsFor: "notes",
  hotelCode: "RESORT",
  footer: /^(SUM|COUNT|CS|CF)_|^LOGO$/i,
  dateOrder: "dmy",
};

const mews: Layout = {
  name: "Mews",
  signature: [["Number"], ["Requested category", "Space number", "Average rate (nightly)", "Last name"]],
  columns: {
    booking_id: ["Number"],
    nights: ["Count (nights)"],
    room_type: ["Requested category"],
    room: ["Space number"],
    rate: ["Average rate (nightly)"],
    total: ["Total amount"],
    rate_plan: ["Rate"],
    balance: ["Balance including companions"],
  },
  words: { status: { pending: /^optional$/, in_house: /^started$/, checked_out: /^processed$/ } },
  averages: ["rate"],
};

const cloudbeds: Layout = {
  name: "Cloudbeds",
  signature: [["Reservation Number"], ["Check in Date"], ["Grand Total", "Third Party Confirmation Number"]],
  columns: {
    booking_id: ["Reservation Number"],
    total: ["Grand Total"],
    reference: ["Third Party Confirmation Number"],
  },
  words: { status: { pending: /^(not confirmed|confirmation pending)$/ } },
};

const BOOKED_BY = titles("Booked by, Booker name, Gebucht von, Réservé par, Reservado por, Prenotato da");
const GUEST_NAMES = [
  ...titles(
    "Guest name(s), Gästename(n), Gastname(n), Name(n) der Gäste, Nom(s) du/des client(s), Nom du/des client(s)",
  ),
  ...titles(
    "Nombre del cliente (o clientes), Nombre(s) del cliente, Nome(s) do(s) hóspede(s), Nome ospite(i), Nome/i ospite/i",
  ),
];
const PRICE = titles("Price, Preis, Prix, Tarif, Precio, Preço, Prezzo, Final amount, Total payment");

const bookingCom: Layout = {
  name: "Booking.com",
  signature: [
    ["Book number", ...RESERVATION_NUMBER],
    [...BOOKED_BY, ...GUEST_NAMES],
    [...PRICE, "Book number", "Reservation number"],
  ],
  columns: {
    booking_id: ["Book number", ...RESERVATION_NUMBER],
    guest_name: GUEST_NAMES,
    room_type: ["Unit type"],
    total: PRICE,
  },
  fallbacks: { guest_name: BOOKED_BY },
  // In German this counts the rooms.
  ignores: ["Zimmer"],
  words: { status: { confirmed: /^ok$/ } },
  hotelCode: "Property name",
  averages: ["total"],
  serials: ["booking_id"],
};

const LISTING = titles("Listing, Inserat, Unterkunft, Annonce, Logement, Anuncio, Alojamiento, Annuncio");
const EARNINGS = titles(
  "Earnings, Einkünfte, Einnahmen, Verdienst, Revenus, Gains, Ingresos, Ganancias, Ganhos, Rendimentos, Guadagni",
);
/** A question about dates holds no room. */
const ENQUIRIES = {
  column: "status",
  when: /^(inquiry|enquiry|invite sent|pre-?approved|special offer( sent)?|not possible)$/i,
  cause: "enquiry",
};

const airbnbEarnings: Layout = {
  name: "Airbnb earnings",
  wrongReport:
    "This is Airbnb's earnings report, which lists payments and does not say which stays were cancelled. Use Airbnb's reservations export instead.",
  signature: [
    CONFIRMATION_CODE,
    LISTING,
    titles("Type, Typ, Art, Tipo"),
    titles("Amount, Betrag, Montant, Importe, Monto, Valor, Montante, Importo"),
  ],
  columns: {},
};

const airbnb: Layout = {
  name: "Airbnb",
  signature: [CONFIRMATION_CODE, [...LISTING, ...EARNINGS]],
  columns: {
    booking_id: CONFIRMATION_CODE,
    phone: titles("Contact, Kontakt, Contacto, Contato, Contatto, Contatti"),
    room_type: LISTING,
    total: EARNINGS,
  },
  skip: [ENQUIRIES],
};

const guesty: Layout = {
  name: "Guesty",
  signature: [["Confirmation code"], ["Listing's nickname", "Total payout"]],
  columns: {
    booking_id: ["Confirmation code"],
    room_type: ["Listing's nickname", "Listing"],
    total: ["Total payout"],
  },
  // Guesty closes an enquiry or a request that came to nothing.
  words: { status: { cancelled: /^closed$/ } },
  skip: [ENQUIRIES],
};

const littleHotelier: Layout = {
  name: "Little Hotelier",
  signature: [["Reservation Number"], ["LoS"]],
  columns: { booking_id: ["Reservation Number"], nights: ["LoS"], total: ["Total Amount"] },
};

export const BOOKING_EXPORTS = [
  opera,
  mews,
  cloudbeds,
  bookingCom,
  guesty,
  airbnbEarnings,
  airbnb,
  littleHotelier,
];

export const HAND_MADE_BOOKINGS: HandMade = { columns: BOOKING_HEADERS, words: { status: STATUS_WORDS } };
