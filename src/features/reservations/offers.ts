import { z } from "zod";
import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { localTime } from "../../kernel/dates.ts";
import { formatMinor } from "../../kernel/money.ts";
import { conflict, invalid, notFound, type Refusal } from "../../kernel/refusal.ts";
import { Properties, type Property } from "../hotels/index.ts";
import { type Party, type Quote, quoteOf } from "./rules/offer-id.ts";
import { isStricter } from "./rules/offer-terms.ts";
import { hasDeparted, isPast } from "./rules/offers.ts";
import { NO_TERMS, type Terms } from "./rules/terms.ts";
import { Inventory, type Journey, type Stay, seatNamesOf } from "./store/inventory.ts";

/** A quote that still stands, at the price in the hotel's own records. */
export interface Offer extends Quote {
  readonly hotel: Property;
  readonly terms: Terms;
  /** The most travelers in the room. null on a journey, where the seats left decide. */
  readonly capacity: number | null;
  /** null for a stay. */
  readonly journey: Journey | null;
  /** That one room or seat is still free at this price. They go before the booking's own writes. */
  readonly preconditions: readonly Change[];
}

/** How many seat names a result or a refusal shows. */
export const SEATS_SHOWN = 8;

export const offerIdArgument = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .describe("offer_id from a search, unchanged.");

type FreshQuote = Quote & Pick<Offer, "terms">;

export function stayQuote(stay: Stay, { adults, children }: Party): FreshQuote {
  const { propertyId, roomType: item, checkIn, checkOut, totalMinor: priceMinor, terms } = stay;
  return { kind: "stay", propertyId, item, checkIn, checkOut, adults, children, priceMinor, terms };
}

export function sleeps({ capacity }: Stay, { adults, children }: Party): boolean {
  return adults + children <= capacity;
}

/** For one traveler. A journey's check-in and check-out are its days of departure and arrival. */
export function journeyQuote(journey: Journey): FreshQuote {
  const { mode, propertyId, journeyId, date, arrivalDate, priceMinor } = journey;
  return {
    kind: mode,
    propertyId,
    item: journeyId,
    checkIn: date,
    checkOut: arrivalDate ?? date,
    adults: 1,
    children: 0,
    priceMinor,
    terms: NO_TERMS,
  };
}

export async function resolveOffer(offerId: string, context: ToolContext): Promise<Offer> {
  const quote = quoteOf(offerId, context.caller.groupId);
  const hotel = quote && (await new Properties(context.scope).find(quote.propertyId));
  if (quote === undefined || hotel === undefined) {
    throw notFound`No such offer. Search again, and pass its offer_id unchanged.`;
  }
  context.note({ property: hotel.propertyId });
  const offer = await (quote.kind === "stay" ? stayOffer : journeyOffer)(quote, hotel, context);
  if (offer.priceMinor !== quote.priceMinor) {
    const price = formatMinor(offer.priceMinor, hotel.currency);
    throw conflict`The price has changed to ${price}. Search again for a new offer.`;
  }
  const today = localTime(context.now, hotel.timeZone).date;
  if (quote.terms !== null && isStricter(offer.terms, quote.terms, today)) {
    throw conflict`The cancellation terms have become stricter. Search again for a new offer.`;
  }
  return offer;
}

/** A free seat as the journey spells it, whatever case it was asked for in. */
export function chooseSeat(journey: Journey, asked: string): string {
  const seat = seatNamesOf(journey).find((name) => name.toLowerCase() === asked.toLowerCase());
  const free = journey.freeSeats.slice(0, SEATS_SHOWN).join(", ") || "(none)";
  if (seat === undefined) throw invalid`There is no such seat. Leave seat out, or choose from: ${free}.`;
  if (!journey.freeSeats.includes(seat)) {
    throw conflict`Seat ${seat} is taken. Leave seat out, or choose from: ${free}.`;
  }
  return seat;
}

async function stayOffer(quote: Quote, hotel: Property, { scope, now }: ToolContext): Promise<Offer> {
  if (isPast(quote.checkIn, hotel, now)) throw conflict`That check-in date has passed. Search again.`;
  const [stay] = await new Inventory(scope).stays([hotel], quote, quote.item);
  if (stay === undefined || !sleeps(stay, quote)) throw withdrawn();
  if (stay.roomsLeft === 0) throw soldOut();
  const preconditions = [new Inventory(scope).stayIsAsRead(stay), new Inventory(scope).roomIsFree(stay)];
  return { ...stayQuote(stay, quote), hotel, capacity: stay.capacity, journey: null, preconditions };
}

async function journeyOffer(quote: Quote, hotel: Property, { scope, now }: ToolContext): Promise<Offer> {
  const journey = await new Inventory(scope).journey(hotel, quote.item);
  if (journey === undefined || journey.mode !== quote.kind || journey.date !== quote.checkIn)
    throw withdrawn();
  if (hasDeparted(journey, hotel, now)) throw conflict`That ${journey.mode} has departed. Search again.`;
  if (journey.seatsLeft === 0) throw soldOut();
  const preconditions = [
    new Inventory(scope).journeyIsAsRead(journey),
    new Inventory(scope).seatsAreFree(journey, 1),
  ];
  return { ...journeyQuote(journey), hotel, capacity: null, journey, preconditions };
}

function withdrawn(): Refusal {
  return conflict`That offer is no longer for sale. Search again.`;
}

function soldOut(): Refusal {
  return conflict`That offer has sold out. Search again.`;
}
