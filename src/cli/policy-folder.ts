import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { encodingOf, GARBLED, WESTERN } from "../engine/importing/files/encoding.ts";
import { assetPath } from "../features/policies/documents/asset.ts";
import { buildAsset, type PolicyFile } from "../features/policies/documents/build.ts";
import { badLine } from "../features/policies/documents/front-matter.ts";
import { type Rule, readRules } from "../features/policies/search/rules.ts";
import { VOCABULARY_FILE } from "../features/policies/search/vocabulary.ts";
import { SLUG } from "../kernel/fields.ts";
import { MAX_POLICY_FILE_BYTES } from "../kernel/limits.ts";
import { invalid } from "../kernel/refusal.ts";

const MEGABYTE = 1024 * 1024;
/** Cloudflare's limit for one static asset. */
const MAX_ASSET_BYTES = 25 * MEGABYTE;
/** Hidden files, and the locks and drafts that editors keep beside a document. */
const SKIPPED_NAME = /^[.~#]/;

export interface PolicyFolders {
  readonly policyDir: string;
  readonly assetsDir: string;
  /** Supplies the groups that `policyDir` lacks. */
  readonly fallbackDir?: string | undefined;
}

export interface PolicySummary {
  readonly groups: readonly { groupId: string; documents: number; passages: number }[];
  /** False when the assets were already up to date. */
  readonly changed: boolean;
}

/** Builds each group's index. A bad file is refused as `invalid`, and leaves every asset as it was. */
export async function buildPolicyAssets(folders: PolicyFolders): Promise<PolicySummary> {
  await mkdir(join(folders.assetsDir, "policy"), { recursive: true });
  const contents = new Map<string, string>();
  const groups = [];
  for (const [groupId, folder] of await groupFolders(folders)) {
    const asset = buildAsset(groupId, await readGroup(folder), await readVocabulary(folder));
    const json = JSON.stringify(asset);
    if (Buffer.byteLength(json) > MAX_ASSET_BYTES) {
      throw invalid`The index of ${folder} is over the limit of ${MAX_ASSET_BYTES / MEGABYTE} MB. Remove some documents.`;
    }
    contents.set(join(folders.assetsDir, assetPath(groupId)), json);
    const documents = asset.shelves.flatMap((shelf) => shelf.documents);
    const passages = documents.flatMap((document) => document.passages);
    groups.push({ groupId, documents: documents.length, passages: passages.length });
  }
  return { groups, changed: await publish(folders.assetsDir, contents) };
}

async function groupFolders({ policyDir, fallbackDir }: PolicyFolders): Promise<Map<string, string>> {
  if (!isFolder(policyDir)) {
    throw invalid`There is no policy folder at ${policyDir}.`;
  }
  const roots = fallbackDir && existsSync(fallbackDir) ? [fallbackDir, policyDir] : [policyDir];
  const groups = new Map<string, string>();
  for (const root of roots) {
    for (const folder of (await list(root)).folders) groups.set(basename(folder), folder);
  }
  return groups;
}

async function readGroup(groupFolder: string): Promise<PolicyFile[]> {
  const group = await list(groupFolder);
  const files: PolicyFile[] = [];
  for (const path of group.documents) files.push(await readPolicyFile(path, null));
  for (const folder of group.folders) {
    const hotel = await list(folder);
    if (hotel.folders[0])
      throw invalid`${hotel.folders[0]} is too deep. Move its documents up into ${folder}.`;
    for (const path of hotel.documents) files.push(await readPolicyFile(path, basename(folder)));
  }
  return files;
}

async function readVocabulary(groupFolder: string): Promise<Rule[]> {
  const path = join(groupFolder, VOCABULARY_FILE);
  return existsSync(path) ? readRules(path, (await readPolicyFile(path, null)).source) : [];
}

/** The Markdown files in a folder, and the folders in it that hold any. */
async function list(folder: string): Promise<{ documents: string[]; folders: string[] }> {
  const documents: string[] = [];
  const folders: string[] = [];
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    if (!isFolder(path)) {
      if (isMarkdown(name)) documents.push(path);
    } else if ((await documentsBelow(path)).length > 0) {
      if (!SLUG.test(name))
        throw invalid`Name the folder ${path} after a group's or hotel's id, such as beach-resort.`;
      folders.push(path);
    }
  }
  return { documents, folders };
}

/** Every Markdown file and vocabulary at any depth. */
export async function documentsBelow(folder: string): Promise<string[]> {
  const documents: string[] = [];
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    if (isFolder(path)) documents.push(...(await documentsBelow(path)));
    else if (isMarkdown(name) || name === VOCABULARY_FILE) documents.push(path);
  }
  return documents;
}

async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => !SKIPPED_NAME.test(name)).sort();
}

/** An editor's temporary file may be gone again by the time it is looked at. */
function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function isMarkdown(name: string): boolean {
  return name.toLowerCase().endsWith(".md");
}

async function readPolicyFile(path: string, propertyId: string | null): Promise<PolicyFile> {
  if ((await stat(path)).size > MAX_POLICY_FILE_BYTES) {
    throw invalid`${path} is over the limit of ${MAX_POLICY_FILE_BYTES / MEGABYTE} MB for a policy file. Split it.`;
  }
  return { propertyId, name: basename(path), source: await decode(path, await readFile(path)) };
}

/** Reads what Windows editors call UTF-8, Unicode and ANSI. */
async function decode(path: string, bytes: Buffer): Promise<string> {
  const encoding = await encodingOf(() => [bytes]);
  const text = new TextDecoder(encoding).decode(bytes);
  // Read as UTF-8, garbled text shows which line is at fault.
  const source = encoding === WESTERN && GARBLED.test(text) ? bytes.toString() : text;
  const damage = source.search(isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (damage === -1) return source;
  const line = source.slice(0, damage).split("\n").length;
  throw badLine(path, line, "this is not readable text. Save the file as UTF-8");
}

/** Touches only what differs, because every change under `assetsDir` reloads a running Worker. */
async function publish(assetsDir: string, contents: ReadonlyMap<string, string>): Promise<boolean> {
  let changed = false;
  for (const [path, json] of contents) {
    if (existsSync(path) && (await readFile(path, "utf8")) === json) continue;
    // The draft stands beside the folder, so that wrangler never lists a half-written file.
    const draft = `${resolve(assetsDir)}.${randomUUID()}.tmp`;
    await writeFile(draft, json);
    await rename(draft, path).finally(() => rm(draft, { force: true }));
    changed = true;
  }
  for (const name of await readdir(join(assetsDir, "policy"))) {
    const path = join(assetsDir, "policy", name);
    if (contents.has(path) || !name.endsWith(".json")) continue;
    await rm(path);
    changed = true;
  }
  return changed;
}
