// The two steps by which a complete file finds, and marks, the records that it lacks.
import { z } from "zod";
import { MAX_CHUNK_ROWS } from "../../../engine/importing/chunks.ts";
import type { Kind, Presence } from "../../../engine/importing/kind.ts";
import { expectedIn } from "../../../engine/importing/store/presence.ts";
import { planMarks } from "../../../engine/importing/store/steps.ts";
import { ImportedTable } from "../../../engine/importing/store.ts";
import type { ExpectedPage } from "../../../engine/importing/tracked.ts";
import { defineOperation, IMPORTERS, type OperationContext } from "../../../engine/pipeline/operation.ts";
import { dateField, slugField } from "../../../kernel/fields.ts";
import { invalid, notFound } from "../../../kernel/refusal.ts";
import { ImportHistory } from "../history/store/imports.ts";
import { allFeeds } from "../store.ts";
import { importIdField, noteImport, openImport } from "./open.ts";

const IDS_PER_PAGE = 5000;
/** For a record from an import that never finished, whose feed has no date. */
const LONG_AGO = new Date(0).toISOString();

export const listExpected = defineOperation({
  name: "import.expected",
  who: IMPORTERS,
  route: "POST /imports/:kind/expected",
  input: {
    kind: z.string(),
    property: slugField,
    from: dateField,
    to: dateField,
    cursor: z.string().nullish(),
  },
  async run({ kind: name, cursor, ...span }, context): Promise<{ result: ExpectedPage }> {
    const { database } = context;
    const kind = await openAt(name, span.property, context);
    const records = (await new ImportHistory(database).isKeptElsewhere([span.property], kind))
      ? []
      : await expectedIn(database, kind, span, cursor ?? "", IDS_PER_PAGE);
    context.note({ count: records.length });
    return { result: { records, next_cursor: records[IDS_PER_PAGE - 1]?.[0] ?? null } };
  },
});

/** They keep the date that their feed has now, whatever later imports do to the feed's. */
export const markMissing = defineOperation({
  name: "import.missing",
  who: IMPORTERS,
  route: "POST /imports/:kind/missing",
  isBulky: true,
  input: {
    kind: z.string(),
    import_id: importIdField,
    property: slugField,
    ids: z.array(z.string().max(200)).max(MAX_CHUNK_ROWS),
  },
  async run({ kind: name, import_id, property, ids }, context) {
    const { database } = context;
    const kind = await openAt(name, property, context);
    const keys = [...new Set(ids)].map((id) => ({ property, [kind.presence.id]: id }));
    const [stored, feeds] = await Promise.all([
      new ImportedTable(database, kind).matching(keys),
      allFeeds(database),
    ]);
    const asOf = feeds.find((feed) => feed.propertyId === property && feed.kind === kind.name)?.asOf;
    const unmarked = stored.filter((record) => record.last_seen === null);
    const { steps, changes } = planMarks(kind, database.groupId, unmarked, asOf ?? LONG_AGO);
    context.note({ count: stored.length });
    const noted = await noteImport(import_id, { kind, hotels: [property], steps }, context);
    return { result: { missing: stored.length }, changes: [...changes, ...noted] };
  },
});

async function openAt(
  name: string,
  property: string,
  context: OperationContext,
): Promise<Kind & { presence: Presence }> {
  const { kind, hotels } = await openImport(name, context);
  if (!hotels.has(property)) throw notFound`This group has no hotel ${property}.`;
  if (!kind.presence) throw invalid`Only a file of bookings can be marked as complete.`;
  context.note({ property });
  return { ...kind, presence: kind.presence };
}
