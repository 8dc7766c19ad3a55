import { parseJson } from "../../kernel/json.ts";
import { validate } from "../../kernel/validate.ts";
import type { Tool } from "../tools/define.ts";
import { inputSchemaOf } from "../tools/input-schema.ts";
import type { JsonSchema } from "../tools/shapes.ts";

export function parseArguments(tool: Tool, args: unknown): Readonly<Record<string, unknown>> {
  return validate(tool.input, forgive(args ?? {}, inputSchemaOf(tool)));
}

/** Arguments that name something by what may look like a number. */
const NAMING = /(_id|_number|^room|^query|^reference|^property)$/;

/**
 * Models write "2" for 2, 204 for room "204", "[7, 9]" for a list and null for "not given".
 * None is ambiguous, so none is refused.
 */
function forgive(value: unknown, schema: JsonSchema | undefined, name = ""): unknown {
  if (schema === undefined) return value;
  if (Number.isSafeInteger(value) && schema.type === "string" && NAMING.test(name)) return String(value);
  if (typeof value === "string") return forgiveText(value, schema);
  if (Array.isArray(value)) return value.map((item) => forgive(item, schema.items));
  if (typeof value !== "object" || value === null) return value;
  const known = schema.properties ?? {};
  const given = Object.entries(value).filter(
    ([name, inner]) => inner !== null || !Object.hasOwn(known, name),
  );
  return Object.fromEntries(given.map(([name, inner]) => [name, forgive(inner, known[name], name)]));
}

function forgiveText(text: string, schema: JsonSchema): unknown {
  const { type } = schema;
  const list = type === "array" ? parseJson(text) : undefined;
  if (Array.isArray(list)) return forgive(list, schema);
  if ((type === "number" || type === "integer") && /^-?\d{1,15}(\.\d{1,15})?$/.test(text.trim()))
    return Number(text);
  if (type === "boolean" && (text === "true" || text === "false")) return text === "true";
  // SQLite would cut text at a NUL, and cannot store half a surrogate pair.
  return text.toWellFormed().replaceAll("\0", "");
}
