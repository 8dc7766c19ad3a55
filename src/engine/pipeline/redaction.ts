import { removeInstructions } from "../guard/instructions.ts";
import type { JsonSchema } from "../tools/shapes.ts";

const MISFIT = Symbol("does not fit the schema");

/**
 * An outside service's version of a result, or undefined if it does not fit the role's output schema.
 * The service is not trusted to widen it: undeclared fields are dropped, and any new text is guarded.
 */
export function acceptRedaction(redacted: unknown, original: unknown, schema: JsonSchema): unknown {
  const guarded = new Set(stringsIn(original));
  const fitted = fit(redacted, schema, (text) => (guarded.has(text) ? text : removeInstructions(text).text));
  return fitted === MISFIT ? undefined : fitted;
}

function fit(value: unknown, schema: JsonSchema, guard: (text: string) => string): unknown {
  const types = [schema.type].flat();
  if (!types.includes(typeOf(value)) && !(types.includes("integer") && Number.isInteger(value)))
    return MISFIT;
  if (typeof value === "string") return guard(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => fit(item, schema.items ?? {}, guard));
    return items.includes(MISFIT) ? MISFIT : items;
  }
  const given = new Map(Object.entries(value));
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    fit(given.get(name), field, guard),
  ]);
  return fields.some(([, field]) => field === MISFIT) ? MISFIT : Object.fromEntries(fields);
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
