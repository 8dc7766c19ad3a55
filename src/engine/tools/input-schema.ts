import { z } from "zod";
import type { Tool } from "./define.ts";
import type { JsonSchema } from "./shapes.ts";

const inputSchemas = new WeakMap<Tool, JsonSchema>();

export function inputSchemaOf(tool: Tool): JsonSchema {
  const known = inputSchemas.get(tool);
  if (known) return known;
  // 2020-12 is MCP's default, and some clients stumble over an explicit $schema.
  const { $schema, ...schema } = z.toJSONSchema(tool.input, { io: "input", override: omitTheObvious });
  inputSchemas.set(tool, schema as JsonSchema);
  return schema as JsonSchema;
}

/**
 * A model reads the schema on every turn, and need not be told that required text cannot be empty. Optional text
 * keeps the bound, because some models send "" for "not given". The tool refuses empty text either way.
 */
function omitTheObvious({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  const { properties = {}, required = [] } = jsonSchema;
  for (const name of required) {
    const field = properties[name];
    if (typeof field !== "object" || field.minLength !== 1) continue;
    // A copy, since an optional argument may share this one's schema.
    const { minLength, ...rest } = field;
    properties[name] = rest;
  }
}
