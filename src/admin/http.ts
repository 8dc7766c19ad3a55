import type { Context } from "hono";
import { parseJson } from "../domain/json.ts";
import { HTTP_STATUS, invalid } from "../domain/refusal.ts";
import { isBodyOver } from "../domain/streams.ts";
import type { Administration } from "../operations/perform.ts";
import { toRefusal } from "../pipeline/recorded.ts";

/** Routes below `/groups/:group` find the group, and who is acting on it, here. */
export interface GroupEnv {
  Variables: { admin: Administration };
}

const MAX_JSON_BYTES = 4 * 1024 * 1024;

export async function jsonBody(context: Context): Promise<unknown> {
  if (await isBodyOver(context, MAX_JSON_BYTES))
    throw invalid`The body is over the limit of ${MAX_JSON_BYTES / 1024 / 1024} MB.`;
  const body = parseJson(new TextDecoder().decode(await context.req.arrayBuffer()));
  if (body === undefined) throw invalid`The body is not valid JSON.`;
  return body;
}

export function errorResponse(error: unknown): Response {
  const { code, message } = toRefusal(error);
  return Response.json({ error: { code, message } }, { status: HTTP_STATUS[code] });
}
