import type { Context } from "hono";
import type { Administration } from "../engine/pipeline/operation.ts";
import { toRefusal } from "../engine/pipeline/recorded.ts";
import { HTTP_STATUS, invalid } from "../kernel/refusal.ts";
import { readUpTo } from "../kernel/streams.ts";

/** Routes below `/groups/:group` find the group, and who is acting on it, here. */
export interface GroupEnv {
  Variables: { admin: Administration };
}

const MAX_JSON_BYTES = 4 * 1024 * 1024;

export async function jsonBody(context: Context): Promise<unknown> {
  const bytes = await readUpTo(context.req.raw, MAX_JSON_BYTES);
  if (bytes === null) throw invalid`The body is over the limit of ${MAX_JSON_BYTES / 1024 / 1024} MB.`;
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw invalid`The body is not valid JSON.`;
  }
}

export function errorResponse(error: unknown): Response {
  const { code, message } = toRefusal(error);
  return Response.json({ error: { code, message } }, { status: HTTP_STATUS[code] });
}
