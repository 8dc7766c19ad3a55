// An offer is stored nowhere: its id says what was quoted. The checksum catches a garbled id or another
// group's. It is no signature, so everything in an id is checked again as if the caller had typed it.
import { z } from "zod";
import { daysBetween } from "../../../kernel/dates.ts";
import { dateField } from "../../../kernel/fields.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { parseJson } from "../../../kernel/json.ts";
import { MAX_ADULTS, MAX_CHILDREN, MAX_NIGHTS, type StayDates } from "./offers.ts";
import { JOURNEY_MODES, type ReservationKind } from "./reservations.ts";
import type { Terms } from "./terms.ts";

/** Who shares one room. */
export interface Party {
  readonly adults: number;
  readonly children: number;
}

export interface Quote extends StayDates, Party {
  readonly kind: ReservationKind;
  readonly propertyId: string;
  /** The room type, or the journey's id. */
  readonly item: string;
  readonly priceMinor: number;
  /** null in an id from before offers showed terms. */
  readonly terms: Terms | null;
}

const CHECKSUM_LENGTH = 8;

const packedQuote = z.tuple([
  z.enum(["stay", ...JOURNEY_MODES]),
  z.string(),
  z.string(),
  dateField,
  dateField,
  z.number().int().min(1).max(MAX_ADULTS),
  z.number().int(),
  // The children and the terms, which older ids lack.
  z.number().int().min(0).max(MAX_CHILDREN).optional(),
  z.tuple([z.boolean().nullable(), dateField.nullable()]).nullish(),
]);

export function offerIdOf(quote: Quote, groupId: string): string {
  const { kind, propertyId, item, checkIn, checkOut, adults, priceMinor, children, terms } = quote;
  const shown = terms && [terms.isRefundable, terms.freeUntil];
  const packed = JSON.stringify([
    kind,
    propertyId,
    item,
    checkIn,
    checkOut,
    adults,
    priceMinor,
    children,
    shown,
  ]);
  const body = Buffer.from(packed).toString("base64url");
  return body + checksumOf(body, groupId);
}

/** undefined for an id that no search of this group could have given. */
export function quoteOf(offerId: string, groupId: string): Quote | undefined {
  const body = offerId.slice(0, -CHECKSUM_LENGTH);
  if (offerId !== body + checksumOf(body, groupId)) return undefined;
  const packed = packedQuote.safeParse(parseJson(Buffer.from(body, "base64url").toString())).data;
  if (packed === undefined) return undefined;
  const [kind, propertyId, item, checkIn, checkOut, adults, priceMinor, children = 0, shown] = packed;
  const nights = daysBetween(checkIn, checkOut);
  if (kind === "stay" && (nights < 1 || nights > MAX_NIGHTS)) return undefined;
  const terms = shown ? { isRefundable: shown[0], freeUntil: shown[1] } : null;
  return { kind, propertyId, item, checkIn, checkOut, adults, children, priceMinor, terms };
}

function checksumOf(body: string, groupId: string): string {
  return sha256(`${groupId} ${body}`).slice(0, CHECKSUM_LENGTH);
}
