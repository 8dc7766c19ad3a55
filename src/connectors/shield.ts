import { getStreamAsArrayBuffer, MaxBufferError } from "get-stream";
import { z } from "zod";
import { parseJson } from "../kernel/json.ts";
import type { Settings } from "../kernel/settings.ts";
import { withDeadline } from "./deadline.ts";

const MAX_ANSWER_BYTES = 2 * 1024 * 1024;

const answerSchema = z.object({
  allowed: z.boolean(),
  action: z.string().toLowerCase().nullish(),
  reason: z.string().nullish(),
  sanitized_output: z.unknown().optional(),
});

/** Posts to one path of the outside check. It never throws: a failure is a verdict too. */
export function askShield(settings: Settings, path: string, body: object): Promise<Verdict> {
  return withDeadline(settings.SHIELD_TIMEOUT_MS, (deadline) => post(settings, path, body, deadline));
}

async function post(settings: Settings, path: string, body: object, deadline: AbortSignal): Promise<Verdict> {
  const { SHIELD_BASE_URL, SHIELD_API_KEY } = settings;
  try {
    const response = await fetch(`${SHIELD_BASE_URL}${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(SHIELD_API_KEY && { "X-API-Key": SHIELD_API_KEY }) },
      body: JSON.stringify(body),
      // Following one would hand the key and the guest's data to another host.
      redirect: "manual",
      signal: deadline,
    });
    if (!response.ok) {
      await response.body?.cancel();
      return { kind: "error" };
    }
    if (response.body === null) return { kind: "unreadable" };
    const bytes = await getStreamAsArrayBuffer(response.body, { maxBuffer: MAX_ANSWER_BYTES });
    return verdictOf(parseJson(new TextDecoder().decode(bytes)));
  } catch (error) {
    if (error instanceof MaxBufferError) return { kind: "unreadable" };
    return { kind: deadline.aborted ? "timeout" : "error" };
  }
}

/** An answer that contradicts itself is read the stricter way. */
function verdictOf(answer: unknown): Verdict {
  const parsed = answerSchema.safeParse(answer);
  if (!parsed.success) return { kind: "unreadable" };
  const { allowed, action, reason = null, sanitized_output: output = null } = parsed.data;
  if (!allowed || action === "block") return { kind: "block", reason };
  if (action !== "redact" && output === null) return { kind: "allow" };
  return { kind: "redact", output: typeof output === "string" ? parseJson(output) : output };
}

/** What an outside guardrail service made of a call or its result. */
export type Verdict =
  | { readonly kind: "allow" }
  | { readonly kind: "block"; readonly reason: string | null }
  | { readonly kind: "redact"; readonly output: unknown }
  | { readonly kind: "timeout" | "error" | "unreadable" };
