import { describe, expect, test } from "vitest";
import { listTool } from "../../src/engine/pipeline/catalogue.ts";
import { CATALOGUE } from "../../src/features.ts";
import { MAX_PAGE_SIZE } from "../../src/kernel/paging.ts";
import { REFUSAL_CODES } from "../../src/kernel/refusal.ts";
import { holds, TOOL_ROLES } from "../../src/kernel/roles.ts";

/** The parts of one thing, which need no cursor. */
const BOUNDED_LISTS = [
  // One booking's party, within its room's capacity or the seats left.
  /^(create_booking|get_booking|add_traveler|apply_coupon|pay_booking) output\.travelers$/,
  // At most 31 days.
  /^get_daily_report output\.series$/,
  // At most 100 hotels, and a briefing is cut to its length.
  /^(get_daily_report|get_context|get_briefing) output\.hotels$/,
  // At most 30 notes, and a few warnings and rooms.
  /^get_booking output\.staff_notes$/,
  /^create_booking_request /,
  // One report, whose tables are cut at a fixed length and named in cut_lists.
  /^get_control_report /,
];

/** Every schema within one, itself too, with its path. */
function* partsOf(schema, path) {
  yield [path, schema];
  for (const [name, inner] of Object.entries(schema.properties ?? {}))
    yield* partsOf(inner, `${path}.${name}`);
  if (schema.items) yield* partsOf(schema.items, `${path}[]`);
}

const pathsWhere = (parts, isFaulty) => parts.filter(([, schema]) => isFaulty(schema)).map(([path]) => path);
const isOfType = (schema, type) => [schema.type].flat().includes(type);
const wordsOf = (text) => text.toLowerCase().match(/[a-z\d]+/g);
const isSet = (...bounds) => bounds.some((bound) => Math.abs(bound) < Number.MAX_SAFE_INTEGER);

const IS_BOUNDED = {
  string: (schema) => Boolean(schema.enum || schema.pattern || schema.maxLength),
  number: (schema) => isSet(schema.minimum, schema.exclusiveMinimum) && isSet(schema.maximum),
  integer: (schema) => IS_BOUNDED.number(schema),
  boolean: () => true,
  array: (schema) => isSet(schema.maxItems),
  object: (schema) => schema.additionalProperties === false,
};

describe.each(CATALOGUE.tools)("$name", (tool) => {
  const roles = TOOL_ROLES.filter((role) => holds(role, tool.permission));
  const listings = roles.map((role) => listTool(tool, role));
  const [listed] = listings;
  const inputs = [...partsOf(listed.inputSchema, "input")];
  const outputs = listings.flatMap(({ outputSchema }) => [...partsOf(outputSchema, "output")]);

  test("says what it is, what it does to the world, and how it can refuse", () => {
    expect(listed.name).toMatch(/^[a-z][a-z_]{2,63}$/);
    expect(listed.title).not.toBe("");
    expect(listed.description).toMatch(/^.{20,2000}$/s);
    expect(listed.annotations).toEqual({
      readOnlyHint: tool.tier === 1,
      destructiveHint: expect.any(Boolean),
      idempotentHint: expect.any(Boolean),
      openWorldHint: false,
    });
    expect(REFUSAL_CODES).toEqual(expect.arrayContaining([...tool.refusals]));
    expect(tool.input.safeParse(tool.example).error).toBeUndefined();
  });

  test("bounds every input", () => {
    expect(pathsWhere(inputs, (schema) => !IS_BOUNDED[schema.type]?.(schema))).toEqual([]);
  });

  test("has flat, fully typed schemas that every client takes", () => {
    const parts = [...inputs, ...outputs];
    const avoided = ["$ref", "$schema", "$defs", "anyOf", "oneOf", "allOf"];
    expect(pathsWhere(parts, (schema) => avoided.some((word) => word in schema))).toEqual([]);
    expect(
      pathsWhere(parts, (schema) => !schema.type || (isOfType(schema, "array") && !schema.items)),
    ).toEqual([]);
    for (const { outputSchema } of listings)
      expect(outputSchema).toMatchObject({ type: "object", properties: { notice: {} } });
  });

  test("describes no field by its name alone", () => {
    const repeatsName = ([path, { description }]) => {
      const known = ["the", "s", ...wordsOf(`${tool.name} ${path.split(".").at(-1)}`)];
      return description && wordsOf(description).every((word) => known.includes(word));
    };
    expect([...inputs, ...outputs].filter(repeatsName).map(([path]) => path)).toEqual([]);
  });

  test("pages what it lists", () => {
    const lists = pathsWhere(outputs, (schema) => isOfType(schema, "array")).filter((path) =>
      /^output\.\w+$/.test(path),
    );
    const { limit, cursor } = listed.inputSchema.properties;
    const isPaged =
      cursor !== undefined &&
      limit.maximum <= MAX_PAGE_SIZE &&
      "next_cursor" in listed.outputSchema.properties;
    const isBounded = (path) => BOUNDED_LISTS.some((known) => known.test(`${tool.name} ${path}`));
    expect(lists.filter((path) => !isPaged && !isBounded(path))).toEqual([]);
  });

  // A snapshot may gain fields. Whatever leaves it, or narrows in it, breaks a program that was written against it.
  test("keeps its schemas", async () => {
    const { inputSchema, annotations } = listed;
    const outputsByRole = Map.groupBy(roles, (_, at) => JSON.stringify(listings[at].outputSchema));
    const lines = [
      `roles ${roles}`,
      `annotations ${JSON.stringify(annotations)}`,
      ...linesOf(inputSchema, "input"),
      ...[...outputsByRole].flatMap(([schema, alike]) => linesOf(JSON.parse(schema), `output(${alike})`)),
    ];
    await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(`schemas/${tool.name}.txt`);
  });
});

/** A line for each field, so that a change reads well in a diff. */
function linesOf(schema, root) {
  return [...partsOf(schema, root)].map(
    ([path, { properties, items, description, ...own }]) => `${path} ${JSON.stringify(own)}`,
  );
}

test.each(TOOL_ROLES)("%s has at most 30 tools, in 24 KB of names, descriptions and inputs", (role) => {
  const listed = CATALOGUE.tools
    .filter(({ permission }) => holds(role, permission))
    .map((tool) => listTool(tool, role));
  const read = listed.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(listed.length).toBeLessThanOrEqual(30);
  expect(Buffer.byteLength(JSON.stringify(read))).toBeLessThanOrEqual(24_000);
});
