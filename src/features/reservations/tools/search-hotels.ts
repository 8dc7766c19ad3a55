import { z } from "zod";
import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments, pageValues } from "../../../engine/tools/paging.ts";
import {
  everyone,
  integer,
  list,
  money,
  nullable,
  record,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { daysBetween } from "../../../kernel/dates.ts";
import { dateField } from "../../../kernel/fields.ts";
import { money as moneyOf } from "../../../kernel/money.ts";
import { pageOfList } from "../../../kernel/paging.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { findHotels, type Property, propertyArgument } from "../../hotels/index.ts";
import { stayQuote } from "../offers.ts";
import { offerIdOf } from "../rules/offer-id.ts";
import { MAX_ADULTS, MAX_NIGHTS } from "../rules/offers.ts";
import { isSamePlace } from "../rules/places.ts";
import { Inventory, type Stay } from "../store/inventory.ts";
import { offerIdField, placeArgument, searchFields, stillSelling, suggestions } from "./offer-search.ts";

const offerFields = {
  offer_id: offerIdField,
  property: everyone(text),
  hotel_name: everyone(text),
  city: everyone(nullable(text)),
  room_type: everyone(text),
  capacity: everyone(integer, "The most travelers in the room."),
  rooms_left: everyone(integer),
  total: everyone(money, "For one room, all nights."),
};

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
    city: placeArgument("Only hotels in this city.").optional(),
    property: propertyArgument,
    ...pageArguments,
  },
  output: { offers: everyone(list(record(offerFields))), nights: everyone(integer), ...searchFields },
  example: { check_in: "2030-03-14", check_out: "2030-03-16", adults: 2, property: "beach-resort" },

  async run({ check_in: checkIn, check_out: checkOut, adults, city, property, ...paging }, context) {
    const { scope, caller, now } = context;
    const nights = nightsBetween(checkIn, checkOut);
    const known = await findHotels(property, context);
    const inCity = known.filter((hotel) => city === undefined || isIn(hotel, city));
    const hotels = stillSelling(inCity, checkIn, now);
    const [stays, asOf] = await Promise.all([
      new Inventory(scope).stays(hotels, { checkIn, checkOut }),
      new Inventory(scope).asOf(hotels, "allotments"),
    ]);
    const free = stays.filter((stay) => stay.roomsLeft > 0 && stay.capacity >= adults);
    const page = pageOfList(free, paging);
    const offers = hotels.flatMap((hotel) =>
      page.items
        .filter((stay) => stay.propertyId === hotel.propertyId)
        .map((stay) => offerValues(stay, hotel, offerIdOf(stayQuote(stay, adults), caller.groupId))),
    );
    const hint = free.length > 0 ? null : hintFor(known, inCity);
    return { output: { offers, nights, hint, as_of: asOf, ...pageValues(page) } };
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

function offerValues(stay: Stay, hotel: Property, offerId: string): ValuesOf<typeof offerFields> {
  return {
    offer_id: offerId,
    property: hotel.propertyId,
    hotel_name: hotel.name,
    city: hotel.city,
    room_type: stay.roomType,
    capacity: stay.capacity,
    rooms_left: stay.roomsLeft,
    total: moneyOf(stay.totalMinor, hotel.currency),
  };
}

function hintFor(known: readonly Property[], inCity: readonly Property[]): Sentence {
  if (inCity.length > 0) {
    return say`No room for that many adults can be booked here on all of those nights. Try other dates, or ask the hotel.`;
  }
  const cities = suggestions(known.flatMap((hotel) => hotel.city ?? []));
  return say`No hotel matches. Leave city out, or use one of: ${cities || "(none)"}.`;
}
