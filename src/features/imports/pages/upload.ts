// The file lives for one request only. It can hold card numbers, so a preview stores nothing of it.
import type { Context } from "hono";
import { z } from "zod";
import { kindNamed } from "../../../engine/importing/define.ts";
import { UPLOAD_LIMITS, uploadLimitsOf } from "../../../engine/importing/files/file.ts";
import { bytesOf, openFile } from "../../../engine/importing/files/open.ts";
import type { TrackedReport } from "../../../engine/importing/tracked.ts";
import { reworded } from "../../../engine/importing/wording.ts";
import { type Form, isUpload } from "../../../engine/pages/forms.ts";
import type { ConsoleSession } from "../../../engine/pages/session.ts";
import { slugField } from "../../../kernel/fields.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { isBodyOver } from "../../../kernel/streams.ts";
import { validate } from "../../../kernel/validate.ts";
import { importSheet } from "../operations/imports.ts";
import { inConsoleWords, type MappingView, mappingFrom, viewOf } from "./mapping-form.ts";

export const MAX_FILE_BYTES = UPLOAD_LIMITS.textBytes;
const ROOM_FOR_FIELDS = 64 * 1024;

export const tooLarge = (): Error =>
  invalid`The file is over the limit of ${MAX_FILE_BYTES / 1024 / 1024} MB for an upload. Use "hotel-tools import KIND FILE", which takes far larger files.`;

export interface Upload {
  readonly fields: Form["fields"];
  readonly file: File | undefined;
}

export interface Outcome {
  readonly fileName: string;
  readonly report: TrackedReport;
  readonly isWritten: boolean;
}

const choices = z.object({
  kind: z.string(),
  step: z.enum(["preview", "import", "import_good_rows"]).default("preview"),
  property: slugField.optional(),
  date_order: z.enum(["dmy", "mdy"]).optional(),
  decimal: z.enum(["point", "comma"]).optional(),
  complete: z.stringbool().optional(),
  sheet: z.string().optional(),
  encoding: z.string().trim().optional(),
});

export async function readUpload(c: Context): Promise<Upload> {
  if (!isUpload(c)) throw invalid`Choose a file.`;
  if (await isBodyOver(c, MAX_FILE_BYTES + ROOM_FOR_FIELDS)) throw tooLarge();
  const form = await c.req.raw.formData().catch(() => {
    throw invalid`The upload did not arrive whole. Choose the file and send it again.`;
  });
  const typed = [...form].filter(([, value]) => typeof value === "string" && value.trim() !== "");
  const file = form.get("file");
  return {
    fields: Object.fromEntries(typed.map(([name, value]) => [name, String(value)])),
    file: file instanceof File && file.name !== "" ? file : undefined,
  };
}

/** `show` gets the drop-downs as soon as there is a table, even if the file is then refused. */
export async function runUpload(
  session: ConsoleSession,
  { fields, file }: Upload,
  show: (view: MappingView) => void,
): Promise<Outcome> {
  const { kind: kindName, step, date_order, encoding, ...options } = validate(choices, fields);
  const kind = kindNamed(session.services.features, kindName);
  if (file === undefined) throw invalid`Choose a file.`;
  const report = await reworded(inConsoleWords, async () => {
    const bytes = bytesOf(new Uint8Array(await file.arrayBuffer()));
    const opened = await openFile(bytes, uploadLimitsOf(session.services.settings), encoding);
    const chosen = {
      ...options,
      ...mappingFrom(fields),
      property: kind.perHotel ? options.property : undefined,
      dateOrder: date_order,
      dryRun: step === "preview",
      skipInvalid: step !== "import",
    };
    return importSheet(session, kind.name, opened, chosen, async (found) => show(await viewOf(found)));
  });
  return { fileName: file.name, report, isWritten: step !== "preview" && report.error === undefined };
}
