import type { Context } from "hono";
import type { z } from "zod";
import { parseJson } from "../kernel/json.ts";
import { invalid } from "../kernel/refusal.ts";
import { isBodyOver } from "../kernel/streams.ts";
import { validate } from "../kernel/validate.ts";
import type { Requester } from "./pipeline/operation.ts";
import type { Services } from "./services.ts";

/** What a route of the admin API finds. `requester` is there only below `/groups/:group`. */
export interface ApiEnv {
  Variables: { services: Services; requester: Requester };
}

const MAX_JSON_BYTES = 4 * 1024 * 1024;
const MAX_KEY_CHARACTERS = 255;

export async function jsonBody(context: Context): Promise<unknown> {
  if (await isBodyOver(context, MAX_JSON_BYTES))
    throw invalid`The body is over the limit of ${MAX_JSON_BYTES / 1024 / 1024} MB.`;
  const body = parseJson(new TextDecoder().decode(await context.req.arrayBuffer()));
  if (body === undefined) throw invalid`The body is not valid JSON.`;
  return body;
}

/** The caller's own secret is part of it, so that a short Idempotency-Key does not open a stored reply. */
export function sendKeyOf({ req }: Context): string | undefined {
  const key = req.header("Idempotency-Key");
  if (key === undefined) return undefined;
  if (key === "" || key.length > MAX_KEY_CHARACTERS)
    throw invalid`Idempotency-Key takes 1 to ${MAX_KEY_CHARACTERS} characters.`;
  return req.method === "GET" ? undefined : `${req.header("Authorization")} ${key}`;
}

export async function bodyOf<Schema extends z.ZodType>(
  context: Context,
  schema: Schema,
): Promise<z.output<Schema>> {
  return validate(schema, await jsonBody(context));
}
