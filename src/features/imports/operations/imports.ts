import { z } from "zod";
import { allOf } from "../../../engine/feature.ts";
import { MAX_CHUNK_CHARACTERS, MAX_CHUNK_ROWS } from "../../../engine/importing/chunks.ts";
import { kindNamed } from "../../../engine/importing/define.ts";
import type { OpenedFile } from "../../../engine/importing/files/file.ts";
import { type Destination, type ImportOptions, runImport } from "../../../engine/importing/importer.ts";
import { type Hotels, type Kind, namesHotels } from "../../../engine/importing/kind.ts";
import { describeTally, type ImportReport } from "../../../engine/importing/report.ts";
import {
  defineOperation,
  IMPORTERS,
  type OperationContext,
  perform,
  type Requester,
} from "../../../engine/pipeline/operation.ts";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { slugField } from "../../../kernel/fields.ts";
import { denied } from "../../../kernel/refusal.ts";
import { hotelsOf, requireHotels } from "../../hotels/index.ts";
import { planRows } from "../rows.ts";
import { markImported } from "../store.ts";
import { mappingsOpenTo, saveMapping } from "./mappings.ts";

/** Only the demo's loader sets it. */
type FromDemo = { readonly isDemoData?: true };

const chunkRow = z.strictObject({
  row: z.number().int().min(1),
  cells: z.record(z.string(), z.union([z.string(), z.number(), z.null()])),
});

const startImport = defineOperation({
  name: "import.start",
  who: IMPORTERS,
  input: { kind: z.string(), options: z.unknown() },
  run: async ({ kind }, context) => ({
    result: { ...(await openImport(kind, context)), saved: await mappingsOpenTo(context, kind) },
  }),
});

/** A whole file that is at hand. It takes the same steps as one that the CLI sends in chunks. */
export async function importSheet(
  requester: Requester & FromDemo,
  name: string,
  file: OpenedFile,
  options: ImportOptions,
  onTable?: Destination["onTable"],
): Promise<ImportReport> {
  const { kind, hotels, saved } = await perform(requester, startImport, { kind: name, options });
  return runImport(kind, file, options, {
    hotels,
    onTable,
    kinds: allOf(requester.services.features, "importKinds"),
    mappings: { saved, save: (mapping) => perform(requester, saveMapping, { kind: name, ...mapping }) },
    send: (rows, dry_run) => perform(requester, importChunk, { kind: name, rows, dry_run }),
    finish: (properties) => perform(requester, finishImport, { kind: name, properties }),
  });
}

/** Writes the chunk's good rows with one audit record, and reports the others. */
export const importChunk = defineOperation({
  name: "import.chunk",
  who: IMPORTERS,
  route: "POST /imports/:kind/chunks",
  isBulky: true,
  input: {
    kind: z.string(),
    dry_run: z.boolean().default(false),
    rows: z
      .array(chunkRow)
      .max(MAX_CHUNK_ROWS)
      .refine(
        (rows) => JSON.stringify(rows).length <= MAX_CHUNK_CHARACTERS,
        `over the limit of ${MAX_CHUNK_CHARACTERS} characters of JSON`,
      ),
  },
  async run({ kind: name, rows, dry_run }, context) {
    const { database, note } = context;
    const { kind, hotels } = await openImport(name, context);
    const { tally, changes, changesAccess } = await planRows(database, kind, rows, hotels);

    note({ count: rows.length, detail: `${dry_run ? "dry run: " : ""}${describeTally(tally)}` });
    return dry_run ? { result: tally } : { result: tally, changes, changesAccess };
  },
});

/** Dates the feed at each of these hotels, or at every hotel for data that the group shares. */
export const finishImport = defineOperation({
  name: "import.finish",
  who: IMPORTERS,
  route: "POST /imports/:kind/finish",
  input: { kind: z.string(), properties: z.array(slugField) },
  async run({ kind: name, properties }, context) {
    const { database, now, caller } = context;
    const { kind, hotels } = await openImport(name, context);
    if (caller.properties && properties.some((id) => !hotels.has(id)))
      throw denied`This import key is limited to other hotels.`;
    await requireHotels(database, properties);
    const dated = namesHotels(kind) ? properties : [...hotels.keys()];
    const dating = markImported(database, kind.name, dated, now, kind.keptElsewhere?.(database.groupId));
    return { result: { as_of: now }, changes: [dating] };
  },
});

async function openImport(
  name: string,
  context: OperationContext & FromDemo,
): Promise<{ kind: Kind; hotels: Hotels }> {
  const { services, caller, note, isDemoData } = context;
  const kind = kindNamed(services.features, name);
  note({ target: kind.name });
  if (services.settings.DEPLOYMENT === "demo" && !isDemoData)
    throw denied`A demo deployment takes no imports.`;
  if (caller.properties && !kind.perHotel)
    throw denied`An import key that is limited to some hotels cannot import ${kind.name}.`;
  return { kind, hotels: await hotelsOpenTo(context) };
}

/** To a key that is limited to some hotels, the others do not exist. */
async function hotelsOpenTo({ database, caller }: OperationContext): Promise<Hotels> {
  const hotels = await importHotelsOf(database);
  return new Map([...hotels].filter(([id]) => caller.properties?.includes(id) ?? true));
}

export async function importHotelsOf(database: GroupDatabase): Promise<Hotels> {
  const hotels = await hotelsOf(database).all();
  return new Map(hotels.map(({ propertyId, currency, timeZone }) => [propertyId, { currency, timeZone }]));
}

/** All that an import key learns of the hotels: what it needs to read a file. */
export const listImportHotels = defineOperation({
  name: "import.hotels",
  who: IMPORTERS,
  input: {},
  async run(_, context) {
    const hotels = [...(await hotelsOpenTo(context))];
    return {
      result: {
        properties: hotels.map(([id, { currency, timeZone }]) => ({ id, currency, time_zone: timeZone })),
      },
    };
  },
});
