// The file lives for one request only. It can hold card numbers, so a preview stores nothing of it.
import type { Context } from "hono";
import { z } from "zod";
import { signInOf } from "../../auth/sign-ins.ts";
import type { Caller } from "../../domain/caller.ts";
import { slugField } from "../../domain/fields.ts";
import { invalid } from "../../domain/refusal.ts";
import { isBodyOver } from "../../domain/streams.ts";
import { validate } from "../../domain/validate.ts";
import { parseColumnMap } from "../../importing/column-map.ts";
import { bytesOf, openFile, UPLOAD_LIMITS } from "../../importing/files/open.ts";
import { kindNamed } from "../../importing/kinds/index.ts";
import type { ImportReport } from "../../importing/report.ts";
import { importSheet } from "../../operations/imports.ts";
import type { Administration } from "../../operations/perform.ts";
import type { Form } from "../forms.ts";
import { administration, type ConsoleSession, callerAmong } from "../session.ts";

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
  readonly report: ImportReport;
  readonly isWritten: boolean;
}

const choices = z.object({
  kind: z.string(),
  step: z.enum(["preview", "import", "import_good_rows"]).default("preview"),
  property: slugField.optional(),
  date_order: z.enum(["dmy", "mdy"]).optional(),
  decimal: z.enum(["point", "comma"]).optional(),
  sheet: z.string().optional(),
  encoding: z.string().trim().optional(),
  map: z.string().default(""),
});

export async function readUpload(c: Context): Promise<Upload> {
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

export async function runUpload(session: ConsoleSession, { fields, file }: Upload): Promise<Outcome> {
  const { kind: kindName, step, date_order, map, encoding, ...options } = validate(choices, fields);
  const kind = kindNamed(kindName);
  if (file === undefined) throw invalid`Choose a file.`;
  const opened = await openFile(bytesOf(new Uint8Array(await file.arrayBuffer())), UPLOAD_LIMITS, encoding);
  const report = await importSheet(importingAdmin(session), kind, opened, {
    ...options,
    property: kind.perHotel ? options.property : undefined,
    dateOrder: date_order,
    map: parseColumnMap(map.split(/\r?\n/).filter((line) => line.trim() !== "")),
    dryRun: step === "preview",
    skipInvalid: step !== "import",
  });
  return { fileName: file.name, report, isWritten: step !== "preview" && report.error === undefined };
}

/** Importing a hotel's settings is itself a change of access, which must not end the admin's request. */
export function importingAdmin(session: ConsoleSession): Administration {
  return { ...administration(session), reread: () => currentAdmin(session) };
}

async function currentAdmin({ services, request, caller }: ConsoleSession): Promise<Caller | null> {
  const signedIn = await signInOf(services, request, caller.groupId);
  return signedIn && callerAmong(["admin"], { services, request, signedIn });
}
