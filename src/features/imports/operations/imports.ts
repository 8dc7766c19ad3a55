import { z } from "zod";
import {
  checkChunk,
  compare,
  MAX_CHUNK_CHARACTERS,
  MAX_CHUNK_ROWS,
} from "../../../engine/importing/chunks.ts";
import type { OpenedFile } from "../../../engine/importing/files/file.ts";
import { type ImportOptions, runImport } from "../../../engine/importing/importer.ts";
import { type Hotels, namesHotels } from "../../../engine/importing/kind.ts";
import {
  describeTally,
  emptyTally,
  type ImportReport,
  type Tally,
} from "../../../engine/importing/report.ts";
import { ImportedTable } from "../../../engine/importing/store.ts";
import type { Values } from "../../../engine/importing/values.ts";
import { type Administration, perform } from "../../../engine/pipeline/operation.ts";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import type { KnownKind } from "../../../importing/kinds/index.ts";
import { slugField } from "../../../kernel/fields.ts";
import { denied } from "../../../kernel/refusal.ts";
import { IMPORTER } from "../../../kernel/roles.ts";
import { validate } from "../../../kernel/validate.ts";
import { hotelsOf, requireHotels } from "../../hotels/operations/hotels.ts";
import { Properties } from "../../hotels/store/hotels.ts";
import { currenciesUnchanged, markImported } from "../store.ts";

/** Only the demo's loader sets `isDemoData`. */
export type Importer = Administration & { readonly isDemoData?: true };

const chunkRow = z.strictObject({
  row: z.number().int().min(1),
  cells: z.record(z.string(), z.union([z.string(), z.number(), z.null()])),
});

const chunk = z.strictObject({
  dry_run: z.boolean().default(false),
  rows: z
    .array(chunkRow)
    .max(MAX_CHUNK_ROWS)
    .refine(
      (rows) => JSON.stringify(rows).length <= MAX_CHUNK_CHARACTERS,
      `over the limit of ${MAX_CHUNK_CHARACTERS} characters of JSON`,
    ),
});

const completion = z.strictObject({ properties: z.array(slugField) });

/** A whole file that is at hand. It takes the same steps as one that the CLI sends in chunks. */
export async function importSheet(
  admin: Importer,
  kind: KnownKind,
  file: OpenedFile,
  options: ImportOptions,
): Promise<ImportReport> {
  const hotels = await perform(admin, "import.start", options, async ({ database, note }) => {
    note({ target: kind.name });
    requireImportsAllowed(admin);
    return { result: await hotelsOpenTo(admin, kind, database) };
  });
  return runImport(kind, file, options, {
    hotels,
    send: (rows, dryRun) => importChunk(admin, kind, { rows, dry_run: dryRun }),
    finish: (properties) => finishImport(admin, kind, { properties }),
  });
}

/** Writes the chunk's good rows with one audit record, and reports the others. */
export function importChunk(admin: Importer, kind: KnownKind, args: unknown): Promise<Tally> {
  // As one string, because putting a thousand rows in canonical form costs more than storing them.
  return perform(admin, "import.chunk", JSON.stringify(args), async ({ database, note }) => {
    note({ target: kind.name });
    requireImportsAllowed(admin);
    const { rows, dry_run } = validate(chunk, args);
    const table = new ImportedTable(database, kind.name);
    const hotels = await hotelsOpenTo(admin, kind, database);
    const tally = emptyTally();
    const checked = checkChunk(kind, rows, hotels, tally);
    const stored = await table.matching(checked.map(({ record }) => record));
    const withHotels = stored.map((record) => withCurrency(record, hotels));
    const { additions, amendments } = compare(kind, checked, withHotels, tally);

    note({ count: rows.length, detail: `${dry_run ? "dry run: " : ""}${describeTally(tally)}` });
    if (dry_run) return { result: tally };
    const guards = kind.perHotel ? [currenciesUnchanged(database, hotels)] : [];
    return {
      result: tally,
      changes: [...guards, ...table.add(additions), ...table.amend(amendments)],
      changesAccess: table.changesAccess(amendments),
    };
  });
}

/** Dates the feed at each of these hotels, or at every hotel for data that the group shares. */
export function finishImport(admin: Importer, kind: KnownKind, args: unknown): Promise<{ as_of: string }> {
  return perform(admin, "import.finish", args, async ({ database, now, note }) => {
    note({ target: kind.name });
    requireImportsAllowed(admin);
    const { properties } = validate(completion, args);
    const hotels = await hotelsOpenTo(admin, kind, database);
    if (hotelLimitOf(admin) && properties.some((id) => !hotels.has(id)))
      throw denied`This import key is limited to other hotels.`;
    await requireHotels(database, properties);
    const dated = namesHotels(kind) ? properties : [...hotels.keys()];
    return { result: { as_of: now }, changes: [markImported(database, kind.name, dated, now)] };
  });
}

/** To a key that is limited to some hotels, the others do not exist. */
async function hotelsOpenTo(admin: Importer, kind: KnownKind, database: GroupDatabase): Promise<Hotels> {
  const hotels = await importHotelsOf(database);
  const limit = hotelLimitOf(admin);
  if (limit === null) return hotels;
  if (!kind.perHotel) throw denied`An import key that is limited to some hotels cannot import ${kind.name}.`;
  return new Map([...hotels].filter(([id]) => limit.includes(id)));
}

export async function importHotelsOf(database: GroupDatabase): Promise<Hotels> {
  const hotels = await hotelsOf(database).all();
  return new Map(hotels.map(({ propertyId, currency, timeZone }) => [propertyId, { currency, timeZone }]));
}

/** A file states the currency on each row, while the database keeps it once, with the hotel. */
export function withCurrency(record: Values, hotels: Hotels): Values {
  return { currency: hotels.get(String(record.property))?.currency ?? null, ...record };
}

function requireImportsAllowed({ services, isDemoData }: Importer): void {
  if (services.settings.DEPLOYMENT === "demo" && !isDemoData)
    throw denied`A demo deployment takes no imports.`;
}

/** All that an import key learns of the hotels: what it needs to read a file. */
export function listImportHotels(
  admin: Administration,
): Promise<{ id: string; currency: string; time_zone: string }[]> {
  return perform(admin, "import.hotels", {}, async ({ database }) => {
    const hotels = await new Properties(database, { properties: hotelLimitOf(admin) }).all();
    return {
      result: hotels.map(({ propertyId: id, currency, timeZone }) => ({ id, currency, time_zone: timeZone })),
    };
  });
}

/** The hotels that an import key is limited to. null is every hotel. */
export function hotelLimitOf({ by }: Administration): readonly string[] | null {
  return by !== "operator" && by.role === IMPORTER ? by.properties : null;
}
