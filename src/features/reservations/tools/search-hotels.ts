import { z } from "zod";
import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageValues } from "../../../engine/tools/paging.ts";
import {
  everyone,
  flag,
  integer,
  list,
  money,
  nullable,
  record,
  sentence,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { daysBetween, localTime } from "../../../kernel/dates.ts";
import { dateField } from "../../../kernel/fields.ts";
import { money as moneyOf } from "../../../kernel/money.ts";
import { pageOfList } from "../../../kernel/paging.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { findHotels, type Property, propertyArgument } from "../../hotels/index.ts";
import { sleeps, stayQuote } from "../offers.ts";
import { offerIdOf, type Party } from "../rules/offer-id.ts";
import { MAX_ADULTS, MAX_CHILDREN, MAX_NIGHTS } from "../rules/offers.ts";
import { isSamePlace } from "../rules/places.ts";
import { describeTerms, isRefundableOn } from "../rules/terms.ts";
import { Inventory, type Stay } from "../store/inventory.ts";
import {
  offerIdField,
  placeArgument,
  searchFields,
  sellerFields,
  sellerValues,
  stillSelling,
  suggestions,
} from "./offer-search.ts";

const offerFields = {
  offer_id: offerIdField,
  property: everyone(text),
  hotel_name: everyone(text),
  city: everyone(nullable(text)),
  room_type: everyone(text),
  capacity: everyone(integer, "The most travelers in the room."),
  rooms_left: everyone(integer),
  total: everyone(money, "For one room, all nights."),
  cancellation_terms: everyone(sentence),
  refundable: everyone(nullable(flag), "null where the hotel has not said."),
  free_cancellation_until: everyone(nullable(text), "The last day on which cancelling is free."),
  ...sellerFields,
};

const BOOK_WITH_THE_HOTEL = say`Nothing can be booked or paid through this connection. To book, go to the offer's booking_url or call its phone. Where it has neither, contact the hotel.`;

export const searchHotels = defineRead({
  name: "search_hotels",
  title: "Search hotels",
  description: `Finds free rooms and their exact total for a stay of up to ${MAX_NIGHTS} nights, by city, by hotel or at all hotels. It holds nothing.`,
  toolset: "reservations",
  listedWith: ["allotments"],
  permission: "offers:read",
  isPublic: true,
  refusals: ["not_found"],
  input: {
    check_in: dateField,
    check_out: dateField,
    adults: z.number().int().min(1).max(MAX_ADULTS).default(1).describe("In one room."),
    children: z.number().int().min(0).max(MAX_CHILDREN).default(0).describe("In the same room."),
    city: placeArgument("Only hotels in this city.").optional(),
    property: propertyArgument,
    ...pageArguments,
  },
  output: {
    offers: everyone(list(record(offerFields))),
    nights: everyone(integer),
    next_step: everyone(nullable(sentence), "Where to book, when it cannot be done here."),
    ...searchFields,
  },
  example: { check_in: "2030-03-14", check_out: "2030-03-16", adults: 2, property: "beach-resort" },

  async run(
    { check_in: checkIn, check_out: checkOut, adults, children, city, property, ...paging },
    context,
  ) {
    const { scope, caller, now } = context;
    const nights = nightsBetween(checkIn, checkOut);
    const known = await findHotels(property, context);
    const inCity = known.filter((hotel) => city === undefined || isIn(hotel, city));
    const hotels = stillSelling(inCity, checkIn, now);
    const [stays, asOf] = await Promise.all([
      new Inventory(scope).stays(hotels, { checkIn, checkOut }),
      new Inventory(scope).asOf(hotels, "allotments"),
    ]);
    const party = { adults, children };
    const free = stays.filter((stay) => stay.roomsLeft > 0 && sleeps(stay, party));
    const page = pageOfList(free, paging);
    const offers = hotels.flatMap((hotel) =>
      page.items
        .filter((stay) => stay.propertyId === hotel.propertyId)
        .map((stay) => offerValues(stay, hotel, party, context)),
    );
    const hint = free.length > 0 ? null : hintFor(known, inCity);
    const next_step = caller.readOnly && offers.length > 0 ? BOOK_WITH_THE_HOTEL : null;
    return { output: { offers, nights, next_step, hint, as_of: asOf, ...pageValues(page) } };
  },
});

function nightsBetween(checkIn: string, checkOut: string): number {
  const nights = daysBetween(checkIn, checkOut);
  if (nights < 1) throw invalid`check_out must be after check_in.`;
  if (nights > MAX_NIGHTS) throw invalid`A stay can be at most ${MAX_NIGHTS} nights, and this is ${nights}.`;
  return nights;
}

function isIn(hotel: Property, city: string): boolean {
  return hotel.city !== null && isSamePlace(hotel.city, city);
}

function offerValues(
  stay: Stay,
  hotel: Property,
  party: Party,
  { caller, now }: ToolContext,
): ValuesOf<typeof offerFields> {
  const today = localTime(now, hotel.timeZone).date;
  return {
    offer_id: offerIdOf(stayQuote(stay, party), caller.groupId),
    property: hotel.propertyId,
    hotel_name: hotel.name,
    city: hotel.city,
    room_type: stay.roomType,
    capacity: stay.capacity,
    rooms_left: stay.roomsLeft,
    total: moneyOf(stay.totalMinor, hotel.currency),
    cancellation_terms: describeTerms(stay.terms, today),
    refundable: isRefundableOn(today, stay.terms),
    free_cancellation_until: stay.terms.freeUntil,
    ...sellerValues("stay", hotel, stay.totalMinor),
  };
}

function hintFor(known: readonly Property[], inCity: readonly Property[]): Sentence {
  if (inCity.length > 0) {
    return say`No room for that many guests can be booked here on all of those nights. Try other dates, or ask the hotel.`;
  }
  const cities = suggestions(known.flatMap((hotel) => hotel.city ?? []));
  return say`No hotel matches. Leave city out, or use one of: ${cities || "(none)"}.`;
}
