import { allOf } from "../../src/engine/feature.ts";
import type { Tool } from "../../src/engine/tools/define.ts";
import { inputSchemaOf } from "../../src/engine/tools/input-schema.ts";
import type { JsonSchema } from "../../src/engine/tools/shapes.ts";
import { TRANSITIONS } from "../../src/features/requests/transitions.ts";
import { FEATURES } from "../../src/features.ts";
import { holds, type Role, TOOL_ROLES } from "../../src/kernel/roles.ts";
import { table } from "./markdown.ts";

const TIERS = { 1: "read", 2: "reversible write", 3: "money", 4: "destructive" };

const INTRODUCTION = `# Tool reference

<!-- Generated from the tool declarations by "npm run generate". -->

[Results, refusals, retries and limits](rules.md) holds what all tools share. The examples run on the demo's data;
an id that is made at run time stands for one that you got from an earlier call.
`;

/** Left out of each tool's tables, since rules.md describes them once. */
const SHARED = [
  "notice",
  "duplicate",
  "idempotency_key",
  "cursor",
  "next_cursor",
  "total_count",
  "total_count_capped",
];

function rolesOf(tool: Tool): Role[] {
  return TOOL_ROLES.filter((role) => holds(role, tool.permission));
}

/** Tools with the same toolset and roles share a row. */
export function roleTable(tools: readonly Tool[]): string {
  const rows = [...Map.groupBy(tools, (tool) => `${tool.toolset} ${rolesOf(tool)}`).values()].map((alike) => [
    alike[0]?.toolset ?? "",
    alike.map((tool) => `\`${tool.name}\``).join(", "),
    ...TOOL_ROLES.map((role) => (alike.every((tool) => holds(role, tool.permission)) ? "✓" : "")),
  ]);
  return table(["Toolset", "Tools", ...TOOL_ROLES], rows);
}

export function toolReference(tools: readonly Tool[]): string {
  const toolsets = [...Map.groupBy(tools, (tool) => tool.toolset)];
  const sections = toolsets.map(([name, own]) => [`## ${name}\n`, ...own.map(describeTool)].join("\n"));
  return [INTRODUCTION, ...sections].join("\n");
}

function describeTool(tool: Tool): string {
  const facts = [
    `Tier ${tool.tier} (${TIERS[tool.tier]}).`,
    `Roles: ${rolesOf(tool).join(", ")}.`,
    tool.isPublic && "Also on the public endpoint.",
    tool.refusals.length > 0 && `Its own refusals: ${tool.refusals.map((code) => `\`${code}\``).join(", ")}.`,
  ];
  return [
    `### ${tool.name}\n`,
    `${tool.description}\n`,
    `${facts.filter(Boolean).join(" ")}\n`,
    `Example: \`${JSON.stringify(tool.example)}\`\n`,
    table(["Argument", "Type", "Notes"], argumentRows(tool)),
    table(["Result", "Type", "Notes"], resultRows(tool)),
  ].join("\n");
}

function argumentRows(tool: Tool): string[][] {
  const schema = inputSchemaOf(tool);
  return fieldsOf(schema).map(([path, field]) => [
    schema.required?.includes(path) ? `**\`${path}\`** (required)` : `\`${path}\``,
    typeOf(field),
    field.description ?? "",
  ]);
}

function resultRows(tool: Tool): string[][] {
  const roles = rolesOf(tool);
  const seen = roles.flatMap((role) =>
    fieldsOf(tool.output.schema(role)).map(([path, field]) => ({ role, path, field })),
  );
  return [...Map.groupBy(seen, ({ path }) => path)].map(([path, sightings]) => {
    const field = sightings[0]?.field ?? {};
    const audience =
      sightings.length < roles.length ? `Only ${sightings.map(({ role }) => role).join(", ")}.` : "";
    return [`\`${path}\``, typeOf(field), [field.description, audience].filter(Boolean).join(" ")];
  });
}

function fieldsOf(schema: JsonSchema, prefix = ""): [string, JsonSchema][] {
  const own = Object.entries(schema.properties ?? {}).filter(([name]) => !SHARED.includes(name));
  return own.flatMap(([name, field]): [string, JsonSchema][] => {
    const path = prefix + name;
    if (field.items?.properties && !isMoney(field.items)) return fieldsOf(field.items, `${path}[].`);
    return field.properties && !isMoney(field) ? fieldsOf(field, `${path}.`) : [[path, field]];
  });
}

function isMoney(schema: JsonSchema): boolean {
  return Object.keys(schema.properties ?? {}).join() === "amount,currency";
}

function typeOf(schema: JsonSchema & { enum?: readonly string[] }): string {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(", ");
  const names: Record<string, string> = {
    object: "money",
    array: `list of ${schema.items && typeOf(schema.items)}`,
  };
  return [schema.type ?? []]
    .flat()
    .map((type) => names[type] ?? type)
    .join(" or ");
}

const MOVERS = {
  grant: "Who may grant it",
  post: "Who may post it",
  asker: "Who asked",
  server: "The server",
};
const MOVED = {
  any: "Any",
  service: "A service",
  money: "Money",
  reversible: "A credit or a fee",
  change: "A change of a booking",
  fix: "A finance fix",
};

export function transitionTable(): string {
  const kinds = allOf(FEATURES, "requestKinds").map(({ kind, see, grant, post }) => [
    `\`${kind}\``,
    ...[see, grant, post].map((roles) => roles.join(", ")),
  ]);
  const steps = TRANSITIONS.map(({ action, of, from, to, by, remark }) => [
    `\`${action}\``,
    MOVED[of],
    from.map((status) => `\`${status}\``).join(", "),
    `\`${to}\``,
    MOVERS[by],
    remark,
  ]);
  return `${table(["Action", "Kind", "From", "To", "By", "Remark"], steps)}\n${table(["Kind", "Seen by", "Granted by", "Posted by"], kinds)}`;
}
