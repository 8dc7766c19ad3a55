// What every operation of an import starts and ends with.
import { z } from "zod";
import { kindNamed } from "../../../engine/importing/define.ts";
import type { Hotels, Kind } from "../../../engine/importing/kind.ts";
import type { OperationContext } from "../../../engine/pipeline/operation.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { newId } from "../../../kernel/ids.ts";
import { conflict, denied } from "../../../kernel/refusal.ts";
import { hotelsOf } from "../../hotels/index.ts";
import { ImportHistory, type Part } from "../history/store/imports.ts";

/** Only the demo's loader sets it. */
export type FromDemo = { readonly isDemoData?: true };

/** The sender chooses it, and gives it with each part of one import. A part without one is an import by itself. */
export const importIdField = z
  .string()
  .regex(/^IMP-[0-9A-Z]{12,32}$/, "use IMP- and 12 to 32 capitals or digits")
  .optional();

export async function openImport(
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
export async function hotelsOpenTo({ database, caller }: OperationContext): Promise<Hotels> {
  const hotels = await importHotelsOf(database);
  return new Map([...hotels].filter(([id]) => caller.properties?.includes(id) ?? true));
}

export async function importHotelsOf(database: GroupDatabase): Promise<Hotels> {
  const hotels = await hotelsOf(database).all();
  return new Map(
    hotels.map(({ propertyId, currency, timeZone, name }) => [propertyId, { currency, timeZone, name }]),
  );
}

/** Keeps what an undo needs of this part. The demo's own data is reset, not undone. */
export async function noteImport(
  importId: string | undefined,
  part: Omit<Part, "importId"> & { readonly isLast?: true },
  { database, now, caller, isDemoData }: OperationContext & FromDemo,
): Promise<Change[]> {
  if (isDemoData || !(part.isLast || part.steps?.length || part.hasSideEffects)) return [];
  const history = new ImportHistory(database);
  const known = importId === undefined ? undefined : await history.find(importId, now);
  if (known?.state === "undoing" || known?.state === "undone")
    throw conflict`${known.importId} has been undone, so it takes no more.`;
  const isOthers = known?.hotels.some((id) => caller.properties?.includes(id) === false);
  if (known && (known.kind !== part.kind.name || isOthers))
    throw conflict`${known.importId} is the id of another import.`;
  const named = { ...part, importId: importId ?? newId("IMP") };
  return part.isLast ? history.finish(named, now) : history.note(named, now);
}
