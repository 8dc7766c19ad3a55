// The lines of Apaleo's folios. A reservation may have several.

import { z } from "zod";
import { later, localTime, MINUTE_MS } from "../../../kernel/dates.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { PmsFailure } from "../http.ts";
import type { FolioLine, PmsConfig } from "../pms.ts";
import { amount, instant, isNotOffered, minorOf, readAll, wholeSeconds } from "./api.ts";

const MAX_ID_CHARACTERS = 64;

const text = z.string().nullish();
const link = z.object({ id: z.string() }).nullish();
const lines = z
  .array(
    z.object({
      id: z.string(),
      amount,
      name: text,
      reason: text,
      receipt: text,
      serviceType: text,
      method: text,
      status: text,
      isPosted: z.boolean().nullish(),
      serviceDate: z.iso.date().nullish(),
      businessDate: z.iso.date().nullish(),
      paymentDate: instant.nullish(),
      created: instant.nullish(),
      movedFrom: link,
      movedTo: link,
      routedFrom: link,
      routedTo: link,
    }),
  )
  .nullish()
  .transform((list) => list ?? []);
const folioSchema = z.object({
  id: z.string(),
  reservation: link,
  charges: lines,
  transitoryCharges: lines,
  allowances: lines,
  payments: lines,
});
type Folio = z.output<typeof folioSchema>;
type Line = z.output<typeof lines>[number];

const LISTS = ["charges", "transitoryCharges", "allowances", "payments"] as const;
type List = (typeof LISTS)[number];

/** A folio also lists the nights still to come, and payments that did not go through. */
function isBooked({ isPosted, status }: Line): boolean {
  return isPosted !== false && !["Pending", "Failure", "Canceled"].includes(status ?? "");
}

/** A line that left the stay altogether is kept, since it shows that a posting of ours landed. */
function isListedAgain(line: Line, list: List, from: Folio, folios: readonly Folio[]): boolean {
  const target = folios.find(({ id }) => id === (line.movedTo ?? line.routedTo)?.id);
  return target?.[list].some((copy) => (copy.movedFrom ?? copy.routedFrom)?.id === from.id) ?? false;
}

function lineOf(line: Line, list: List, folio: Folio, { currency, timeZone }: PmsConfig): FolioLine {
  const id = `${folio.id}/${list[0]}/${line.id}`;
  const isPayment = list === "payments";
  const amountMinor = minorOf(line.amount, currency, isPayment || list === "allowances" ? -1 : 1);
  const madeAt = line.paymentDate ?? line.created ?? new Date().toISOString();
  return {
    id: id.length > MAX_ID_CHARACTERS ? sha256(id) : id,
    date: line.businessDate ?? line.serviceDate ?? localTime(madeAt, timeZone).date,
    amountMinor,
    type: isPayment ? "payment" : amountMinor < 0 ? "credit" : "charge",
    code: line.serviceType ?? line.method ?? null,
    description: line.name ?? line.reason ?? null,
    // A payment's receipt may be the card processor's reference.
    reference: isPayment ? null : (line.receipt ?? null),
  };
}

function linesOf(folios: readonly Folio[], config: PmsConfig): FolioLine[] {
  return folios.flatMap((folio) => {
    try {
      return LISTS.flatMap((list) =>
        folio[list]
          .filter((line) => isBooked(line) && !isListedAgain(line, list, folio, folios))
          .map((line) => lineOf(line, list, folio, config)),
      );
    } catch {
      throw new PmsFailure(
        "unknown",
        `An amount on Apaleo's folio ${folio.id} is not in ${config.currency}.`,
      );
    }
  });
}

export async function readFolios(
  config: PmsConfig,
  ids: readonly string[],
): Promise<Map<string, FolioLine[]>> {
  if (ids.length === 0) return new Map();
  const query = { reservationIds: ids.join(","), expand: LISTS.join(",") };
  const folios = await readAll(config, "folios", folioSchema, query);
  // Naming the reservation is optional. Without it, only asking for one stay shows whose folio it is.
  if (ids.length > 1 && folios.some(({ reservation }) => !reservation)) {
    const each = await Promise.all(ids.map((id) => readFolios(config, [id])));
    return new Map(each.flatMap((one) => [...one]));
  }
  const foliosOf = (id: string) => folios.filter(({ reservation }) => (reservation?.id ?? id) === id);
  return new Map(ids.map((id) => [id, linesOf(foliosOf(id), config)]));
}

export async function changedFolios(config: PmsConfig, since: string): Promise<string[] | null> {
  const from = later(since, -MINUTE_MS);
  const folios = await readAll(config, "folios", z.object({ reservation: link }), {
    propertyIds: config.hotelCode,
    updatedFrom: wholeSeconds(from),
  }).catch((error: unknown) => {
    // Without this filter the stays can still be synced.
    if (isNotOffered(error)) return null;
    throw error;
  });
  return folios && [...new Set(folios.flatMap(({ reservation }) => reservation?.id ?? []))];
}
