import { z } from "zod";
import { defineOperation } from "../../../engine/pipeline/operation.ts";
import { notFound } from "../../../kernel/refusal.ts";
import { Properties } from "../../hotels/index.ts";
import { hotelOf } from "../rules.ts";
import { Policies } from "../store/documents.ts";
import { summaryOf } from "../summaries.ts";
import { EDITORS, findVersions, policyId, requireChangeable } from "./access.ts";

export const showPolicy = defineOperation({
  name: "policy.show",
  ...EDITORS,
  route: "GET /policies/:id",
  input: { id: policyId, version: z.coerce.number().int().optional() },
  async run({ id, version }, context) {
    const versions = await findVersions(id, context);
    const [current] = versions;
    const shown = version === undefined ? current : versions.find((each) => each.version === version);
    if (shown === undefined) throw notFound`The document has no such version.`;
    const hotel = await new Properties(context.scope).find(current.propertyId);
    return {
      result: {
        ...summaryOf(shown),
        hotel_name: hotel?.name ?? null,
        text: await new Policies(context.scope).textOf(shown),
        versions: versions.map(summaryOf),
      },
    };
  },
});

export const removePolicy = defineOperation({
  name: "policy.remove",
  ...EDITORS,
  route: "DELETE /policies/:id",
  input: { id: policyId },
  async run({ id }, context) {
    const [current] = await findVersions(id, context);
    requireChangeable(hotelOf(current), context);
    return { result: summaryOf(current), changes: new Policies(context.scope).remove(current) };
  },
});
