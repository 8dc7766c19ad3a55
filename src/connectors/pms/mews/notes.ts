import { z } from "zod";
import { beforeWriting } from "../http.ts";
import type { PmsConfig } from "../pms.ts";
import { call, readByIds } from "./api.ts";
import { NOTES } from "./lists.ts";

/** Each note is a record of its own, so adding one cannot overwrite what staff wrote. */
export async function addNote(
  config: PmsConfig,
  sourceId: string,
  { id, text }: { readonly id: string; readonly text: string },
): Promise<void> {
  const notes = await beforeWriting(readByIds(config, NOTES, "ServiceOrderIds", [sourceId]));
  if (notes.some(({ Text }) => Text.includes(id))) return;
  const note = { ServiceOrderId: sourceId, Text: text.includes(id) ? text : `${text} (${id})` };
  await call(config, "serviceOrderNotes/add", { ServiceOrderNotes: [note] }, z.object({}));
}
