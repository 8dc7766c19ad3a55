import { z } from "zod";
import { kindNamed } from "../../../engine/importing/define.ts";
import { mappingSchema } from "../../../engine/importing/mapping.ts";
import type { SavedMapping } from "../../../engine/importing/remembered.ts";
import { defineOperation, IMPORTERS, type OperationContext } from "../../../engine/pipeline/operation.ts";
import { slugField } from "../../../kernel/fields.ts";
import { denied } from "../../../kernel/refusal.ts";
import { requireHotels } from "../../hotels/index.ts";
import { putMapping, savedMappings } from "../store.ts";

export const listMappings = defineOperation({
  name: "import.mappings",
  who: IMPORTERS,
  route: "GET /imports/:kind/mappings",
  input: { kind: z.string() },
  run: async ({ kind }, context) => ({ result: { mappings: await mappingsOpenTo(context, kind) } }),
});

export const saveMapping = defineOperation({
  name: "import.remember",
  who: IMPORTERS,
  route: "POST /imports/:kind/mappings",
  input: {
    kind: z.string(),
    property: slugField.nullable(),
    header: z.hash("sha256"),
    mapping: mappingSchema,
  },
  async run({ kind: name, ...saved }, context) {
    const { services, database, note, now } = context;
    const kind = kindNamed(services.features, name).name;
    note({ target: kind });
    if (services.settings.DEPLOYMENT === "demo") throw denied`A demo deployment takes no imports.`;
    if (!isOpenTo(context, saved)) {
      // Such a key may import a file that names its hotels, but not say how the whole group's are read.
      if (saved.property === null) return { result: { saved: false } };
      throw denied`This import key is limited to other hotels.`;
    }
    if (saved.property !== null) await requireHotels(database, [saved.property]);
    return { result: { saved: true }, changes: putMapping(database, kind, saved, now) };
  },
});

export async function mappingsOpenTo(context: OperationContext, kind: string): Promise<SavedMapping[]> {
  const saved = await savedMappings(context.database, kindNamed(context.services.features, kind).name);
  return saved.filter((mapping) => isOpenTo(context, mapping));
}

function isOpenTo({ caller }: OperationContext, { property }: SavedMapping): boolean {
  return caller.properties?.includes(property ?? "") ?? true;
}
