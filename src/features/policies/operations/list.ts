import { defineOperation } from "../../../engine/pipeline/operation.ts";
import type { Work } from "../../../engine/pipeline/recorded.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { mayChange } from "../rules.ts";
import { Policies } from "../store/documents.ts";
import { PolicySearches } from "../store/searches.ts";
import { type DocumentSummary, filesOn, type PolicySummary, summaryOf } from "../summaries.ts";
import { folderOf } from "../tools/library.ts";
import { EDITORS, libraryOf, ownHotels } from "./access.ts";

export interface PolicyList {
  readonly policies: readonly PolicySummary[];
  readonly folder: readonly DocumentSummary[];
  /** Set when the folder's index cannot be read, so that an empty `folder` is not taken for none. */
  readonly folder_problem: string | null;
  readonly hotels: readonly { readonly property: string; readonly name: string }[];
  readonly recent: Awaited<ReturnType<PolicySearches["recent"]>>;
}

const FOLDER_PROBLEM =
  "The index of the policy folder cannot be read, so searches are refused. If this lasts, the operator must deploy again.";

export const listPolicies = defineOperation({
  name: "policy.list",
  ...EDITORS,
  route: "GET /policies",
  input: {},
  async run(_input, context): Promise<Work<PolicyList>> {
    const hotels = await ownHotels(context);
    const [uploads, recent, folder] = await Promise.all([
      new Policies(context.scope).current(hotels),
      new PolicySearches(context.scope).recent(hotels),
      folderOf(libraryOf(context)).catch((error) =>
        error instanceof Refusal ? undefined : Promise.reject(error),
      ),
    ]);
    const shelves = (folder?.shelves ?? []).filter(
      ({ propertyId }) => propertyId === null || mayChange(context.caller, propertyId),
    );
    return {
      result: {
        policies: uploads.map(summaryOf),
        folder: shelves.flatMap(filesOn),
        folder_problem: folder === undefined ? FOLDER_PROBLEM : null,
        hotels: hotels.map(({ propertyId, name }) => ({ property: propertyId, name })),
        recent,
      },
    };
  },
});
