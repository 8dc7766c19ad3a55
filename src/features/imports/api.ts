import { type Context, Hono } from "hono";
import { z } from "zod";
import type { ApiEnv } from "../../engine/api.ts";
import { kindNamed } from "../../engine/importing/define.ts";
import { tooLarge, uploadLimitsOf } from "../../engine/importing/files/file.ts";
import { bytesOf, openFile } from "../../engine/importing/files/open.ts";
import { parseMapping } from "../../engine/importing/mapping.ts";
import { DECIMAL_MARKS } from "../../engine/importing/spellings/amounts.ts";
import { DATE_ORDERS } from "../../engine/importing/spellings/dates.ts";
import type { TrackedReport } from "../../engine/importing/tracked.ts";
import { renamingFlags, reworded } from "../../engine/importing/wording.ts";
import { perform } from "../../engine/pipeline/operation.ts";
import { slugField } from "../../kernel/fields.ts";
import { invalid } from "../../kernel/refusal.ts";
import { isBodyOver } from "../../kernel/streams.ts";
import { validate } from "../../kernel/validate.ts";
import { importSheet } from "./operations/imports.ts";
import { checkUndo, undoImport } from "./operations/undo.ts";

/** `?dry_run` with no value means yes. */
const flag = z.stringbool({ truthy: ["true", "1", ""], falsy: ["false", "0"] }).optional();

const pairs = z.array(z.string().max(300)).max(100).default([]);

const inQueryWords = renamingFlags((flag, example) => {
  if (flag === "template") return '"hotel-tools import KIND --template"';
  const name = flag.replaceAll("-", "_");
  if (!(name in uploadQuery.shape)) return undefined;
  return example ? `${name}=${example}` : `the ${name} parameter`;
});

// Strict, so that a misspelt dry_run is refused and not written.
const uploadQuery = z.strictObject({
  property: slugField.optional(),
  date_order: z.enum(DATE_ORDERS).optional(),
  decimal: z.enum(DECIMAL_MARKS).optional(),
  sheet: z.string().max(200).optional(),
  map: pairs,
  set: pairs,
  value: pairs,
  forget: flag,
  encoding: z.string().max(40).optional(),
  dry_run: flag,
  skip_invalid: flag,
  complete: flag,
});

export const uploadApi: Hono<ApiEnv> = new Hono<ApiEnv>().post("/groups/:group/imports/:kind", async (c) => {
  const report = await reworded(inQueryWords, () => upload(c, c.req.param("kind")));
  return c.json(report, report.error ? 422 : 200);
});

export const undoApi: Hono<ApiEnv> = new Hono<ApiEnv>()
  .get("/groups/:group/imports/:id/undo", async (c) =>
    c.json(await perform(c.var.requester, checkUndo, { import_id: c.req.param("id") })),
  )
  .post("/groups/:group/imports/:id/undo", async (c) => {
    // Strict, so that someone who asks for a dry run does not get a real one.
    validate(z.strictObject({}), c.req.query());
    if (!["", "{}"].includes((await c.req.text()).trim()))
      throw invalid`An undo takes no body. To check one first, use GET.`;
    return c.json(await undoImport(c.var.requester, c.req.param("id")));
  });

async function upload(c: Context<ApiEnv>, kindName: string): Promise<TrackedReport> {
  const kind = kindNamed(c.var.services.features, kindName).name;
  const { map, set, value } = c.req.queries();
  const query = validate(uploadQuery, { ...c.req.query(), map, set, value });
  const limits = uploadLimitsOf(c.var.services.settings);
  if (await isBodyOver(c, limits.textBytes)) throw tooLarge("file", limits.textBytes, limits);
  const file = await openFile(bytesOf(new Uint8Array(await c.req.arrayBuffer())), limits, query.encoding);
  return importSheet(c.var.requester, kind, file, {
    property: query.property,
    dateOrder: query.date_order,
    decimal: query.decimal,
    sheet: query.sheet,
    ...parseMapping(query),
    forget: query.forget,
    dryRun: query.dry_run,
    skipInvalid: query.skip_invalid,
    complete: query.complete,
  });
}
