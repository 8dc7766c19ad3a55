// Reservation exports, modelled on what each program writes. docs/import-formats.md lists them.
import { type HandMade, type Layout, titles } from "../../engine/importing/layout.ts";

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

const bookingCom: Layout = {
  name: "Booking.com",
  signature: [
    ["Book number", "Reservation number"],
    ["Booked by", "Guest name(s)"],
  ],
  columns: {
    booking_id: ["Book number", "Reservation number"],
    guest_name: ["Guest name(s)"],
    room_type: ["Unit type"],
    total: ["Price"],
  },
  fallbacks: { guest_name: "Booked by" },
  words: { status: { confirmed: /^ok$/ } },
};

const airbnb: Layout = {
  name: "Airbnb",
  signature: [["Confirmation code"], ["Listing", "Earnings"]],
  columns: {
    booking_id: ["Confirmation code"],
    phone: ["Contact"],
    room_type: ["Listing"],
    total: ["Earnings"],
  },
  words: {
    status: {
      pending: /^(request|awaiting (guest )?payment|pending (payment|verification))$/,
      confirmed: /^(accepted|arriving (today|tomorrow|in \d+ days?))$/,
      in_house: /^(currently hosting|checking out (today|tomorrow))$/,
      checked_out: /^(past guest|review guest.*|awaiting guest review)$/,
    },
  },
};

const littleHotelier: Layout = {
  name: "Little Hotelier",
  signature: [["Reservation Number"], ["LoS"]],
  columns: { booking_id: ["Reservation Number"], nights: ["LoS"], total: ["Total Amount"] },
};

export const BOOKING_EXPORTS = [opera, mews, cloudbeds, bookingCom, airbnb, littleHotelier];

/** Splits a list of headers that is written as one line. */
export const HAND_MADE_BOOKINGS: HandMade = {
  columns: {
    booking_id: [
      ...titles("Booking number, Booking no, Booking reference, Booking ref, Booking code, Reservation id"),
      ...titles("Reservation number, Reservation no, Res no, Res id, Confirmation number, Confirmation no"),
      ...titles("Confirmation code, Conf no, Confirmation, Booking, Reservation, Buchungsnummer, Id"),
    ],
    guest_name: [
      ...titles("Guest, Full name, Guest full name, Customer name"),
      { joined: ["First name", "Last name"] },
      { joined: ["First name", "Surname"] },
      { joined: ["Guest first name", "Guest last name"] },
      { joined: ["Name", "Surname"] },
      ...titles("Name, Customer, Client, Gast, Last name, Surname"),
    ],
    check_in: titles(
      "Check in date, Arrival date, Date of arrival, Start date, Arrive, Date in, From, Anreise",
    ),
    check_out: titles(
      "Check out date, Departure date, Date of departure, End date, Depart, Date out, To, Abreise",
    ),
    nights: titles("Nights, Number of nights, No of nights, # of nights, Length of stay, LoS"),
    property: titles("Property id, Hotel id"),
    guest_email: titles("Email address, Guest email address"),
    phone: titles("Phone number, Phone no, Guest phone, Telephone number, Tel, Mobile"),
    room_type: titles("Room category, Unit type"),
    room: titles("Room no, Zimmer"),
    adults: titles("Number of adults, No of adults, # of adults"),
    children: titles("Number of children, No of children, # of children, Kids"),
    status: titles("Booking status, Reservation status"),
    rate: titles("Nightly rate, Rate per night, Price per night, Daily rate, Room rate, ADR"),
    total: titles("Grand total, Total amount, Total price, Total cost, Booking total, Amount"),
    currency: titles("Currency code"),
    reference: titles("External reference"),
    notes: titles("Note, Remarks, Comments, Comment, Special requests"),
    rate_plan: titles("Rate name, Rate plan name"),
    arrival_time: titles("Estimated arrival time, Estimated time of arrival, Expected arrival time"),
    balance: titles("Outstanding balance, Amount due, Balance outstanding"),
  },
  words: {
    status: {
      pending: /^(tentative|provisional|unconfirmed)$/,
      confirmed: /^(reserved|booked)$/,
      in_house: /^(checked ?in|inhouse)$/,
      checked_out: /^(checkedout|departed)$/,
      cancelled: /^(cancell?ed( by .+)?|cxl)$/,
      no_show: /^noshow$/,
    },
  },
};
