import { z } from "zod";
import { allOf } from "../../../engine/feature.ts";
import { MAX_CHUNK_CHARACTERS, MAX_CHUNK_ROWS } from "../../../engine/importing/chunks.ts";
import type { OpenedFile } from "../../../engine/importing/files/file.ts";
import { namesHotels } from "../../../engine/importing/kind.ts";
import { describeTally } from "../../../engine/importing/report.ts";
import { countElsewhere } from "../../../engine/importing/store/presence.ts";
import {
  type ChunkResult,
  type ImportServer,
  runTrackedImport,
  type TrackedOptions,
  type TrackedReport,
} from "../../../engine/importing/tracked.ts";
import {
  defineOperation,
  IMPORTERS,
  type Operation,
  perform,
  type Requester,
} from "../../../engine/pipeline/operation.ts";
import type { Work } from "../../../engine/pipeline/recorded.ts";
import { slugField } from "../../../kernel/fields.ts";
import { denied } from "../../../kernel/refusal.ts";
import { requireHotels } from "../../hotels/index.ts";
import { planRows } from "../rows.ts";
import { markImported } from "../store.ts";
import { mappingsOpenTo, saveMapping } from "./mappings.ts";
import { listExpected, markMissing } from "./missing.ts";
import { type FromDemo, hotelsOpenTo, importIdField, noteImport, openImport } from "./open.ts";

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
  options: TrackedOptions,
  onTable?: ImportServer["onTable"],
): Promise<TrackedReport> {
  const { kind, hotels, saved } = await perform(requester, startImport, { kind: name, options });
  const operations = {
    chunks: importChunk,
    expected: listExpected,
    missing: markMissing,
    finish: finishImport,
  };
  const call: ImportServer["call"] = (part, input) =>
    perform(requester, operations[part] as Operation, { kind: name, ...input }) as Promise<never>;
  return runTrackedImport(kind, file, options, {
    hotels,
    onTable,
    kinds: allOf(requester.services.features, "importKinds"),
    mappings: { saved, save: (mapping) => perform(requester, saveMapping, { kind: name, ...mapping }) },
    sendKey: requester.sendKey,
    call,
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
    import_id: importIdField,
    dry_run: z.boolean().default(false),
    rows: z
      .array(chunkRow)
      .max(MAX_CHUNK_ROWS)
      .refine(
        (rows) => JSON.stringify(rows).length <= MAX_CHUNK_CHARACTERS,
        `over the limit of ${MAX_CHUNK_CHARACTERS} characters of JSON`,
      ),
  },
  async run({ kind: name, import_id, rows, dry_run }, context): Promise<Work<ChunkResult>> {
    const { database, note } = context;
    const { kind, hotels } = await openImport(name, context);
    const { tally, checked, additions, changes, changesAccess, ...written } = await planRows(
      database,
      kind,
      rows,
      hotels,
    );

    note({ count: rows.length, detail: `${dry_run ? "dry run: " : ""}${describeTally(tally)}` });
    if (dry_run) {
      const elsewhere = await countElsewhere(database, kind, additions, [...hotels.keys()]);
      return { result: { ...tally, ...(Object.keys(elsewhere).length > 0 && { elsewhere }) } };
    }
    const named = namesHotels(kind) ? [...new Set(checked.map(({ record }) => String(record.property)))] : [];
    const noted = await noteImport(import_id, { kind, hotels: named, ...written }, context);
    return { result: tally, changes: [...changes, ...noted], changesAccess };
  },
});

/** Dates the feed at each of these hotels, or at every hotel for data that the group shares. */
export const finishImport = defineOperation({
  name: "import.finish",
  who: IMPORTERS,
  route: "POST /imports/:kind/finish",
  isBulky: true,
  input: { kind: z.string(), import_id: importIdField, properties: z.array(slugField) },
  async run({ kind: name, import_id, properties }, context) {
    const { database, now, caller } = context;
    const { kind, hotels } = await openImport(name, context);
    if (caller.properties && properties.some((id) => !hotels.has(id)))
      throw denied`This import key is limited to other hotels.`;
    await requireHotels(database, properties);
    const dated = namesHotels(kind) ? properties : [...hotels.keys()];
    const dating = markImported(database, kind.name, dated, now, kind.keptElsewhere?.(database.groupId));
    const noted = await noteImport(import_id, { kind, hotels: dated, isLast: true }, context);
    if (import_id) context.note({ detail: import_id });
    return { result: { as_of: now }, changes: [...noted, dating] };
  },
});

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
