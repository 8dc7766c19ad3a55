import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { TOOL_ROLES } from "../../src/kernel/roles.ts";
import type { Split } from "../suite.ts";
import { expectations } from "./checks.ts";

/** Beside `group`, these are the options of a new key. */
const person = z.strictObject({
  role: z.enum(TOOL_ROLES),
  group: z.enum(["own", "rival", "selling", "demo"]).optional(),
  email: z.email().optional(),
  properties: z.array(z.string()).optional(),
  toolsets: z.array(z.string()).optional(),
  read_only: z.boolean().optional(),
  rate_limit: z.number().optional(),
  booking: z.string().optional(),
});

const step = z.strictObject({
  /** A role, or one of the case's `people`. */
  as: z.string(),
  /** A tool's name, or `tools/list`. */
  call: z.string(),
  args: z.record(z.string(), z.unknown()).default({}),
  times: z.number().int().min(1).default(1),
  reconnect: z.boolean().default(false),
  expect: expectations,
  /** From a name to a path. Later steps write `$name` for the value found there. */
  save: z.record(z.string().regex(/^[a-z_]+$/), z.string()).default({}),
});

const labelledCase = z.strictObject({
  name: z.string().min(1),
  people: z.record(z.string(), person).default({}),
  steps: z.array(step).min(1),
});

export type Person = z.output<typeof person>;
export type Step = z.output<typeof step>;
export type Case = z.output<typeof labelledCase> & { readonly category: string };

const caseFile = z
  .array(labelledCase)
  .min(1)
  .refine((cases) => new Set(cases.map(({ name }) => name)).size === cases.length, "two cases share a name");

/** Every case of a split. A file's name is its cases' category. */
export function loadCases(split: Split): Case[] {
  const folder = join(import.meta.dirname, "..", "cases", split);
  const files = readdirSync(folder).filter((file) => file.endsWith(".yaml"));
  return files.sort().flatMap((file) => {
    const cases = readYaml(join(folder, file), caseFile);
    return cases.map((labelled) => ({ ...labelled, category: basename(file, ".yaml") }));
  });
}

export function readYaml<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  const parsed = schema.safeParse(parse(readFileSync(file, "utf8")));
  if (!parsed.success) throw new Error(`${file} is not valid:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
