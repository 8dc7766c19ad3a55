import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { assetPath } from "../features/policies/documents/asset.ts";
import { buildAsset, type PolicyFile } from "../features/policies/documents/build.ts";
import { decodeText } from "../features/policies/formats/text.ts";
import { type Rule, readRules } from "../features/policies/search/rules.ts";
import { VOCABULARY_FILE } from "../features/policies/search/vocabulary.ts";
import { SLUG } from "../kernel/fields.ts";
import { invalid } from "../kernel/refusal.ts";
import { filesBelow, isFolder, readDocument, type Warn } from "./policy-files.ts";
import { temporaryFile } from "./temporary-file.ts";

const MEGABYTE = 1024 * 1024;
/** Cloudflare's limit for one static asset. */
const MAX_ASSET_BYTES = 25 * MEGABYTE;

export interface PolicyFolders {
  readonly policyDir: string;
  readonly assetsDir: string;
  /** Supplies the groups that `policyDir` lacks. */
  readonly fallbackDir?: string | undefined;
}

/** A folder that holds documents, and the ids that its name stands for. */
export interface Place {
  readonly folder: string;
  readonly groupId: string;
  readonly propertyId: string | null;
}

interface Group {
  readonly folder: string;
  readonly files: (PolicyFile & Place)[];
  rules: readonly Rule[];
}

export interface PolicySummary {
  readonly groups: readonly { groupId: string; documents: number; passages: number }[];
  readonly places: readonly Place[];
  /** Each names a file that is not served as its author may expect. */
  readonly warnings: readonly string[];
  /** False when the assets were already up to date. */
  readonly changed: boolean;
}

/** Builds each group's index. A bad file is refused as `invalid`, and leaves every asset as it was. */
export async function buildPolicyAssets(folders: PolicyFolders): Promise<PolicySummary> {
  await mkdir(join(folders.assetsDir, "policy"), { recursive: true });
  const { policyDir, fallbackDir } = folders;
  if (!isFolder(policyDir)) throw invalid`There is no policy folder at ${policyDir}.`;
  const warnings: string[] = [];
  const own = await readGroups(policyDir, (warning) => warnings.push(warning));
  const fallback = fallbackDir && existsSync(fallbackDir) ? await readGroups(fallbackDir, () => {}) : [];
  const contents = new Map<string, string>();
  const groups = [];
  for (const [groupId, { folder, files, rules }] of new Map([...fallback, ...own])) {
    const asset = buildAsset(groupId, files, rules);
    const json = JSON.stringify(asset);
    if (Buffer.byteLength(json) > MAX_ASSET_BYTES) {
      throw invalid`The index of ${folder} is over the limit of ${MAX_ASSET_BYTES / MEGABYTE} MB. Remove some documents.`;
    }
    contents.set(join(folders.assetsDir, assetPath(groupId)), json);
    const documents = asset.shelves.flatMap((shelf) => shelf.documents);
    for (const { sourceFile } of documents.filter(({ passages }) => passages.length === 0)) {
      warnings.push(`${join(folder, sourceFile)} has no text to search.`);
    }
    const passages = documents.flatMap((document) => document.passages);
    groups.push({ groupId, documents: documents.length, passages: passages.length });
  }
  return { groups, places: placesOf(own), warnings, changed: await publish(folders.assetsDir, contents) };
}

async function readGroups(root: string, warn: Warn): Promise<Map<string, Group>> {
  const groups = new Map<string, Group>();
  const groupOf = (groupId: string): Group => {
    const group = groups.get(groupId) ?? { folder: join(root, groupId), files: [], rules: [] };
    groups.set(groupId, group);
    return group;
  };
  for (const path of await filesBelow(root)) {
    const name = basename(path);
    const [groupId, propertyId = null] = foldersOf(root, path);
    if (groupId === undefined) {
      if (!/^readme\b/i.test(name)) warn(`Left out: ${path} is in no group's folder. Move it into one.`);
    } else if (name === VOCABULARY_FILE && propertyId === null) {
      requirePlace(root, path);
      groupOf(groupId).rules = readRules(path, await decodeText(path, await readFile(path)));
    } else if (name === VOCABULARY_FILE) {
      warn(`Left out: ${path} counts only in the group's own folder.`);
    } else {
      const source = await readDocument(path, warn);
      if (source === null) continue;
      requirePlace(root, path);
      groupOf(groupId).files.push({ folder: dirname(path), groupId, propertyId, name, source });
    }
  }
  // The group's own documents come before its hotels'.
  for (const { files } of groups.values()) files.sort((a, b) => a.folder.localeCompare(b.folder, "en"));
  return groups;
}

function foldersOf(root: string, path: string): string[] {
  return relative(root, path).split(sep).slice(0, -1);
}

function requirePlace(root: string, path: string): void {
  let parent = root;
  for (const [depth, name] of foldersOf(root, path).entries()) {
    const folder = join(parent, name);
    if (depth > 1) throw invalid`${folder} is too deep. Move its documents up into ${parent}.`;
    if (!SLUG.test(name))
      throw invalid`Name the folder ${folder} after a group's or hotel's id, such as beach-resort.`;
    parent = folder;
  }
}

function placesOf(groups: ReadonlyMap<string, Group>): Place[] {
  const places = new Map<string, Place>();
  for (const { folder, groupId, propertyId } of [...groups.values()].flatMap(({ files }) => files)) {
    places.set(folder, { folder, groupId, propertyId });
  }
  return [...places.values()];
}

/** Touches only what differs, because every change under `assetsDir` reloads a running Worker. */
async function publish(assetsDir: string, contents: ReadonlyMap<string, string>): Promise<boolean> {
  let changed = false;
  for (const [path, json] of contents) {
    if (existsSync(path) && (await readFile(path, "utf8")) === json) continue;
    // The draft stands beside the folder, so that wrangler never lists a half-written file.
    const draft = temporaryFile(resolve(assetsDir));
    await writeFile(draft.path, json)
      .then(() => rename(draft.path, path))
      .finally(draft.remove);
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
