import { isMap, isScalar, LineCounter, parseDocument, stringify } from "yaml";
import { z } from "zod";
import { dateField } from "../../../kernel/fields.ts";
import { invalid, type Refusal } from "../../../kernel/refusal.ts";

export interface FrontMatter {
  readonly audience: "guest" | "staff";
  readonly version: string | null;
  readonly lastUpdated: string | null;
  readonly effectiveFrom: string | null;
  readonly effectiveTo: string | null;
}

const OPENING = /^\s*---[ \t]*(?:\n|$)/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const AUDIENCES = "write guest or staff";

const settingsSchema = z
  .object({
    audience: z
      .string(AUDIENCES)
      .toLowerCase()
      .pipe(z.enum(["guest", "staff"], AUDIENCES))
      .default("staff"),
    version: z.string("write one value, such as 1.2").max(64).optional(),
    last_updated: dateField.optional(),
    effective_from: dateField.optional(),
    effective_to: dateField.optional(),
  })
  .refine(({ effective_from: from, effective_to: to }) => !from || !to || from <= to, {
    path: ["effective_to"],
    message: "it is before effective_from",
  });

interface Setting {
  readonly value: unknown;
  readonly line: number;
}

export function badLine(file: string, line: number, problem: string): Refusal {
  return invalid`${file}, line ${line}: ${problem}.`;
}

/** Splits a document into its settings and its Markdown. `file` names it in a refusal. */
export function readFrontMatter(file: string, source: string): { frontMatter: FrontMatter; body: string } {
  const { settings, body } = split(file, source);
  return { frontMatter: checkSettings(file, settings), body };
}

/** Null where the author did not choose one. */
export function statedAudience(file: string, source: string): FrontMatter["audience"] | null {
  const { settings } = split(file, source);
  const { audience } = checkSettings(file, settings);
  return settings.has("audience") ? audience : null;
}

/** The document with `audience` in its front matter, beside the settings that it had. */
export function withAudience(file: string, source: string, audience: FrontMatter["audience"]): string {
  const { settings, body } = split(file, source);
  return `---\n${stringify({ ...valuesOf(settings), audience })}---\n${body}`;
}

function valuesOf(settings: ReadonlyMap<string, Setting>): Record<string, unknown> {
  return Object.fromEntries([...settings].map(([name, { value }]) => [name, value]));
}

function split(file: string, source: string): { settings: ReadonlyMap<string, Setting>; body: string } {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const opening = OPENING.exec(text);
  if (!opening) return { settings: new Map(), body: text };

  const rest = text.slice(opening[0].length);
  const openingLine = opening[0].trimEnd().split("\n").length;
  const closing = CLOSING.exec(rest);
  if (!closing)
    throw badLine(file, openingLine, "the front matter is never closed. End it with a line of ---");
  // The padding keeps YAML's line numbers those of the file.
  const yaml = "\n".repeat(openingLine) + rest.slice(0, closing.index).trimEnd();
  return {
    settings: parseSettings(file, yaml),
    body: rest.slice(closing.index + closing[0].length),
  };
}

/** The front matter as written, from the start of the text. Empty if there is none, and all the text if it is never closed. */
export function frontMatterOf(text: string): string {
  const opening = OPENING.exec(text.replaceAll("\r", "\n"))?.[0];
  if (!opening) return "";
  const closing = CLOSING.exec(text.slice(opening.length));
  return closing ? text.slice(0, opening.length + closing.index + closing[0].length) : text;
}

function parseSettings(file: string, yaml: string): Map<string, Setting> {
  const lineCounter = new LineCounter();
  // The failsafe schema reads every value as text, so version 1.10 does not become 1.1.
  const { contents, errors } = parseDocument(yaml, { schema: "failsafe", lineCounter, prettyErrors: false });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  if (errors[0]) throw badLine(file, lineAt(errors[0].pos[0]), errors[0].message);

  const settings = new Map<string, Setting>();
  if (contents === null) return settings;
  if (!isMap(contents))
    throw badLine(file, lineAt(contents.range[0]), "write the front matter as lines of name: value");
  for (const { key, value } of contents.items) {
    const written = isScalar(value) ? value.value : value;
    if (!isScalar(key) || !written) continue;
    const name = String(key.value).toLowerCase().replace(/[ -]/g, "_");
    const line = lineAt(key.range[0]);
    if (settings.has(name)) throw badLine(file, line, `${name} is given twice`);
    settings.set(name, { value: written, line });
  }
  return settings;
}

function checkSettings(file: string, settings: ReadonlyMap<string, Setting>): FrontMatter {
  for (const [name, { line }] of settings) {
    // Other names are the author's own, but a misspelt date would keep an expired policy in service.
    if (/^effective/i.test(name) && !Object.hasOwn(settingsSchema.shape, name)) {
      throw badLine(file, line, `${name}: write effective_from or effective_to`);
    }
  }
  const { data, error } = settingsSchema.safeParse(valuesOf(settings));
  if (error) {
    const name = String(error.issues[0]?.path[0]);
    throw badLine(file, settings.get(name)?.line ?? 1, `${name}: ${error.issues[0]?.message}`);
  }
  return {
    audience: data.audience,
    version: data.version ?? null,
    lastUpdated: data.last_updated ?? null,
    effectiveFrom: data.effective_from ?? null,
    effectiveTo: data.effective_to ?? null,
  };
}

/** A file with no front matter says whom it is for in its name, as `rules.staff.docx` does. */
export function audienceInName(file: string): FrontMatter["audience"] | null {
  const audience = /\.(guest|staff)\.[^./]+$/i.exec(file)?.[1]?.toLowerCase();
  return audience === "guest" || audience === "staff" ? audience : null;
}
