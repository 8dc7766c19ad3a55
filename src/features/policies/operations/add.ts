import { hash } from "node:crypto";
import { z } from "zod";
import {
  defineOperation,
  type OperationContext,
  perform,
  type Requester,
} from "../../../engine/pipeline/operation.ts";
import type { Work } from "../../../engine/pipeline/recorded.ts";
import { slugField } from "../../../kernel/fields.ts";
import { newId } from "../../../kernel/ids.ts";
import { conflict, denied, invalid, notFound } from "../../../kernel/refusal.ts";
import { audienceInName, readFrontMatter, statedAudience } from "../documents/front-matter.ts";
import { languageOf } from "../documents/language.ts";
import { cutPassages, type Excerpt } from "../documents/passages.ts";
import { toMarkdown } from "../formats/index.ts";
import { UPLOAD_ROOM } from "../rules.ts";
import { EVERY_HOTEL } from "../schema.ts";
import { Policies, type PolicyVersion } from "../store/documents.ts";
import { type PolicySummary, summaryOf } from "../summaries.ts";
import { EDITORS, ownHotel, policyId, requireChangeable } from "./access.ts";

const MEGABYTE = 1024 * 1024;

const choices = {
  name: z
    .string()
    .trim()
    .normalize()
    .max(200)
    .regex(/^[^/\\\p{Cc}\p{Cs}]+$/u, "give the file's own name, without a folder"),
  audience: z.enum(["guest", "staff"], "choose guest or staff"),
  property: slugField.optional(),
  language: z
    .string()
    .toLowerCase()
    .regex(/^[a-z]{2}$/, "give a code of two letters, such as de")
    .optional(),
  /** The document to replace, where the new file has another name. */
  replaces: policyId.optional(),
  sha256: z.string(),
};
type Choices = z.output<z.ZodObject<typeof choices>>;

export interface Preview {
  readonly document: PolicySummary;
  readonly hotelName: string | null;
  /** The version that it would take the place of. */
  readonly replaced: PolicySummary | null;
  readonly excerpts: readonly Excerpt[];
  /** With its front matter, for a page to send back in place of the file. */
  readonly source: string;
}

/** A file as it came, or the Markdown that a preview made of it. */
export type Content = Uint8Array | string;

export function addPolicy(requester: Requester, args: object, content: Content): Promise<PolicySummary> {
  return performOn(requester, "policy.add", args, content, ({ added, replaced, body }, { scope, note }) => {
    const policies = new Policies(scope);
    note({
      target: added.policyId,
      count: added.passages,
      detail: `version ${added.version} for ${added.audience}`,
    });
    return {
      result: summaryOf(added),
      changes: [...policies.add(added, body, replaced), policies.staysWithin(added.propertyId, UPLOAD_ROOM)],
    };
  });
}

/** It refuses all that `addPolicy` would, and stores nothing. */
export function previewPolicy(requester: Requester, args: object, content: Content): Promise<Preview> {
  return performOn(requester, "policy.preview", args, content, ({ added, replaced, body, ...shown }) => ({
    result: { document: summaryOf(added), replaced: replaced ? summaryOf(replaced) : null, ...shown },
  }));
}

interface Draft extends Pick<Preview, "hotelName" | "excerpts" | "source"> {
  readonly added: PolicyVersion;
  readonly replaced: PolicyVersion | undefined;
  readonly body: string;
}

/** The file is too large to be an argument, so its hash stands for it. It is read only for one who may add it. */
function performOn<Result>(
  requester: Requester,
  name: string,
  args: object,
  content: Content,
  finish: (draft: Draft, context: OperationContext) => Work<Result>,
): Promise<Result> {
  let source: Promise<string> | undefined;
  const operation = defineOperation({
    name,
    ...EDITORS,
    input: choices,
    async run(input, context) {
      if (context.services.settings.DEPLOYMENT === "demo")
        throw denied`A demo deployment takes no documents.`;
      const place = await placeFor(input, context);
      source ??= sourceOf(input.name, content);
      return finish(draftOf(input, await source, place, context), context);
    },
  });
  return perform(requester, operation, { ...args, sha256: hash("sha256", content) });
}

/** Markdown from a browser is held to the limits of a file. */
function sourceOf(name: string, content: Content): Promise<string> {
  return typeof content === "string"
    ? toMarkdown(`${name}.md`, Buffer.from(content))
    : toMarkdown(name, content);
}

interface Place {
  readonly propertyId: string;
  readonly hotelName: string | null;
  readonly replaced: PolicyVersion | undefined;
  /** The documents that stay beside the new one. */
  readonly others: readonly PolicyVersion[];
}

async function placeFor({ name, property, replaces }: Choices, context: OperationContext): Promise<Place> {
  const hotels = property === undefined ? [] : [await ownHotel(property, context)];
  requireChangeable(property ?? null, context);
  const propertyId = property ?? EVERY_HOTEL;
  const here = (await new Policies(context.scope).current(hotels)).filter(
    (each) => each.propertyId === propertyId,
  );
  const namesake = here.find((each) => each.name.toLowerCase() === name.toLowerCase());
  const replaced = replaces === undefined ? namesake : here.find((each) => each.policyId === replaces);
  if (replaces !== undefined && replaced === undefined) throw notFound`The document to replace is not there.`;
  if (namesake !== undefined && namesake !== replaced)
    throw conflict`Another document is already called ${name}. Rename the file, or replace that document.`;
  return {
    propertyId,
    hotelName: hotels[0]?.name ?? null,
    replaced,
    others: here.filter((each) => each !== replaced),
  };
}

function draftOf(input: Choices, source: string, place: Place, { group, now }: OperationContext): Draft {
  const { name, audience } = input;
  const { propertyId, hotelName, replaced, others } = place;
  const { frontMatter, body } = readFrontMatter(name, source.toWellFormed());
  if (audience === "guest" && [statedAudience(name, source), audienceInName(name)].includes("staff"))
    throw invalid`${name} says that it is for staff. Choose staff, or change the audience in its name or its front matter.`;
  const excerpts = cutPassages(body);
  if (excerpts.length === 0) throw invalid`${name} has no text to search.`;
  const added = {
    groupId: group.groupId,
    policyId: replaced?.policyId ?? newId("POL"),
    version: (replaced?.version ?? 0) + 1,
    propertyId,
    name,
    audience,
    language: input.language ?? languageOf(body),
    effectiveFrom: frontMatter.effectiveFrom,
    effectiveTo: frontMatter.effectiveTo,
    passages: excerpts.length,
    bytes: Buffer.byteLength(body),
    addedAt: now,
    isCurrent: true,
  };
  requireRoom([...others, added]);
  return { added, replaced, body, hotelName, excerpts, source };
}

function requireRoom(all: readonly PolicyVersion[]): void {
  const { documents, passages, bytes } = UPLOAD_ROOM;
  const total = (size: "passages" | "bytes"): number => all.reduce((sum, each) => sum + each[size], 0);
  if (all.length > documents || total("passages") > passages || total("bytes") > bytes) {
    throw invalid`A hotel has room for ${documents} uploaded documents with ${passages} passages and ${bytes / MEGABYTE} MB of text in all, and so has the whole group. Shorten this one, or remove another.`;
  }
}
