import type { Context } from "hono";
import { invalid } from "../../kernel/refusal.ts";
import { isBodyOver } from "../../kernel/streams.ts";
import { MAX_DOCUMENT_BYTES } from "./formats/index.ts";

/** For the fields that a form sends with its file. */
const ROOM_FOR_FIELDS = 64 * 1024;

export async function refuseLargeBody(c: Context): Promise<void> {
  if (await isBodyOver(c, MAX_DOCUMENT_BYTES + ROOM_FOR_FIELDS)) {
    throw invalid`The file is over the limit of ${MAX_DOCUMENT_BYTES / 1024 / 1024} MB for a policy file. Split it, or save it without its pictures.`;
  }
}
