import { type Context, Hono } from "hono";
import { z } from "zod";
import { slugField } from "../domain/fields.ts";
import { isBodyOver } from "../domain/streams.ts";
import { validate } from "../domain/validate.ts";
import { parseColumnMap } from "../importing/column-map.ts";
import { tooLarge, UPLOAD_LIMITS } from "../importing/files/file.ts";
import { bytesOf, openFile } from "../importing/files/open.ts";
import { kindNamed } from "../importing/kinds/index.ts";
import { DECIMAL_MARKS } from "../importing/spellings/amounts.ts";
import { DATE_ORDERS } from "../importing/spellings/dates.ts";
import { exportPage } from "../operations/exports.ts";
import { finishImport, importChunk, importSheet } from "../operations/imports.ts";
import { type GroupEnv, jsonBody } from "./http.ts";

/** `?dry_run` with no value means yes. */
const flag = z.stringbool({ truthy: ["true", "1", ""], falsy: ["false", "0"] }).optional();

// Strict, so that a misspelt dry_run is refused and not written.
const uploadQuery = z.strictObject({
  property: slugField.optional(),
  date_order: z.enum(DATE_ORDERS).optional(),
  decimal: z.enum(DECIMAL_MARKS).optional(),
  sheet: z.string().max(200).optional(),
  map: z.array(z.string().max(300)).max(100).default([]),
  encoding: z.string().max(40).optional(),
  dry_run: flag,
  skip_invalid: flag,
});

/** Data in and out, mounted below `/groups/:group`. */
export function dataRoutes(): Hono<GroupEnv> {
  return new Hono<GroupEnv>()
    .post("/imports/:kind", (c) => upload(c, c.req.param("kind")))
    .post("/imports/:kind/chunks", async (c) =>
      c.json(await importChunk(c.var.admin, kindNamed(c.req.param("kind")), await jsonBody(c))),
    )
    .post("/imports/:kind/finish", async (c) =>
      c.json(await finishImport(c.var.admin, kindNamed(c.req.param("kind")), await jsonBody(c))),
    )
    .get("/exports/:kind", async (c) => {
      const kind = kindNamed(c.req.param("kind"));
      const { records, nextCursor } = await exportPage(c.var.admin, kind, c.req.query("cursor"));
      return c.json({ [kind.name]: records, next_cursor: nextCursor });
    });
}

async function upload(c: Context<GroupEnv>, kindName: string): Promise<Response> {
  const kind = kindNamed(kindName);
  const query = validate(uploadQuery, { ...c.req.query(), map: c.req.queries("map") });
  if (await isBodyOver(c, UPLOAD_LIMITS.textBytes))
    throw tooLarge("file", UPLOAD_LIMITS.textBytes, UPLOAD_LIMITS);
  const file = await openFile(
    bytesOf(new Uint8Array(await c.req.arrayBuffer())),
    UPLOAD_LIMITS,
    query.encoding,
  );
  const report = await importSheet(c.var.admin, kind, file, {
    property: query.property,
    dateOrder: query.date_order,
    decimal: query.decimal,
    sheet: query.sheet,
    map: parseColumnMap(query.map),
    dryRun: query.dry_run,
    skipInvalid: query.skip_invalid,
  });
  return c.json(report, report.error ? 422 : 200);
}
