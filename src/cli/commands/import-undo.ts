import type { ImportSummary } from "../../features/imports/index.ts";
import { type AdminApi, groupPath } from "../api.ts";
import type { Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import type { InGroup } from "../options.ts";

export async function undoImport(
  id: string | undefined,
  { group, dryRun = false }: Partial<InGroup> & { readonly dryRun?: boolean | undefined },
  api: () => AdminApi,
): Promise<Outcome> {
  if (id === undefined) throw wrongUsage("Name the import to undo, by the id that it printed.");
  if (group === undefined) throw wrongUsage("Name the hotel group with --group.");
  const past = await api().request<ImportSummary>(
    dryRun ? "GET" : "POST",
    groupPath(group, "imports", id, "undo"),
  );
  const where = past.properties.length > 0 ? ` at ${past.properties.join(", ")}` : "";
  const what = `${past.import_id}, ${past.kind}${where}: ${past.created} removed, ${past.updated} changed back.`;
  return { json: past, text: `${dryRun ? "Dry run: this would undo" : "Undid"} ${what}` };
}
