// The files of a policy folder, and whom each is for.
import { statSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import {
  audienceInName,
  type FrontMatter,
  statedAudience,
  withAudience,
} from "../features/policies/documents/front-matter.ts";
import { checkDocument, omissionIn, toMarkdown } from "../features/policies/formats/index.ts";
import { invalid, Refusal } from "../kernel/refusal.ts";

/** Hidden files, what a desktop leaves in a folder, and the locks and drafts that editors keep beside a document. */
const SKIPPED_NAME = /^[.~#]|(?:~|\.tmp)$|^(?:thumbs\.db|desktop\.ini)$/i;
const TAKES_FRONT_MATTER = /\.(?:txt|markdown)$/i;

export type Warn = (warning: string) => void;

/** Every file at any depth. */
export async function filesBelow(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const name of (await readdir(folder)).filter((name) => !SKIPPED_NAME.test(name)).sort()) {
    const path = join(folder, name);
    files.push(...(isFolder(path) ? await filesBelow(path) : [path]));
  }
  return files;
}

/** An editor's temporary file may be gone again by the time it is looked at. */
export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/**
 * A document as Markdown, or null for a file that is left out.
 * Folders also hold originals and notes, so only a `.md` file or one with an audience in its name must be readable.
 */
export async function readDocument(path: string, warn: Warn): Promise<string | null> {
  if (path.toLowerCase().endsWith(".md")) return readMarkdown(path, warn);
  const audience = audienceInName(path);
  if (audience) return readFor(audience, path, warn);
  try {
    checkDocument(path, 0);
    const source = TAKES_FRONT_MATTER.test(path) ? await readAsMarkdown(path) : "";
    if (statedAudience(path, source)) return source;
    const named = (choice: string): string => basename(path).replace(/\.[^.]+$/, `.${choice}$&`);
    warn(`Left out: ${path} does not say whom it is for. Name it ${named("guest")} or ${named("staff")}.`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn(`Left out: ${error.message}`);
  }
  return null;
}

async function readMarkdown(path: string, warn: Warn): Promise<string> {
  const source = await readAsMarkdown(path);
  if (!statedAudience(path, source)) {
    warn(`${path} is for staff only, until its front matter says audience: guest.`);
  }
  return source;
}

async function readFor(audience: FrontMatter["audience"], path: string, warn: Warn): Promise<string> {
  const source = await readAsMarkdown(path);
  const stated = statedAudience(path, source);
  if (stated && stated !== audience) {
    throw invalid`${path} says ${audience} in its name and ${stated} in its front matter. Make them agree.`;
  }
  const omission = omissionIn(source);
  if (omission) warn(`${path}: ${omission}`);
  return withAudience(path, source, audience);
}

async function readAsMarkdown(path: string): Promise<string> {
  checkDocument(path, (await stat(path)).size);
  return toMarkdown(path, await readFile(path));
}
