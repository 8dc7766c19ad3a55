// What the PMS connectors share: one request, its failures, and a token.

import getStream from "get-stream";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { MINUTE_MS, SECOND_MS } from "../../kernel/dates.ts";
import { sha256 } from "../../kernel/hashing.ts";
import { parseJson } from "../../kernel/json.ts";
import { withDeadline } from "../deadline.ts";
import { ServiceFailure, waitAskedBy } from "../failure.ts";

/**
 * `unauthorized`: the credentials or their rights are gone. `refused`: it said no, and did nothing. `busy`: it did nothing
 * this time. `unknown`: it may have done what was asked.
 */
export type PmsFailureKind = "unauthorized" | "refused" | "busy" | "unknown";

export class PmsFailure extends ServiceFailure {
  readonly kind: PmsFailureKind;
  readonly status: number | undefined;

  constructor(
    kind: PmsFailureKind,
    message: string,
    { status, waitMs = 0 }: { status?: number; waitMs?: number } = {},
  ) {
    super(message, { waitMs });
    this.kind = kind;
    this.status = status;
  }
}

export interface PmsRequest<Schema extends z.ZodType> extends Pick<RequestInit, "method" | "body"> {
  readonly url: string | URL;
  readonly headers?: Readonly<Record<string, string>>;
  /** An answer with no body is `undefined`. */
  readonly answer: Schema;
  /** The vendor's own words in an error's body. */
  reasonIn?(body: unknown): string | undefined;
  /** Where the vendor means something else by a status than most do. */
  readonly kinds?: Readonly<Record<number, PmsFailureKind>>;
  /** Taken out of the vendor's words, which may quote the request. */
  readonly secrets?: readonly string[];
}

export const PMS_TIMEOUT_MS = 10 * SECOND_MS;
const MAX_ANSWER_BYTES = 16 * 1024 * 1024;
const MAX_REASON_CHARACTERS = 300;
const KINDS: Readonly<Record<number, PmsFailureKind>> = {
  401: "unauthorized",
  403: "unauthorized",
  408: "unknown",
  429: "busy",
};

async function exchange(
  { url, method = "GET", headers = {}, body = null }: PmsRequest<z.ZodType>,
  signal: AbortSignal,
): Promise<{ response: Response; answer: unknown }> {
  try {
    // Following a redirect would hand the credentials to another host.
    const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
    const text = response.body ? await getStream(response.body, { maxBuffer: MAX_ANSWER_BYTES }) : "";
    // What is not JSON stays text, so that it never passes for an empty answer.
    return { response, answer: text === "" ? undefined : (parseJson(text) ?? text) };
  } catch {
    throw new PmsFailure(
      "unknown",
      signal.aborted ? "The PMS did not answer in time." : "The PMS could not be reached.",
    );
  }
}

export async function ask<Schema extends z.ZodType>(request: PmsRequest<Schema>): Promise<z.output<Schema>> {
  const { secrets = [] } = request;
  const { response, answer } = await withDeadline(PMS_TIMEOUT_MS, (signal) => exchange(request, signal));
  const { status } = response;
  if (!response.ok) {
    const kind =
      request.kinds?.[status] ?? KINDS[status] ?? (status >= 400 && status < 500 ? "refused" : "unknown");
    const reason = secrets.reduce(
      (text, secret) => text.replaceAll(secret, "[secret]"),
      request.reasonIn?.(answer) ?? "",
    );
    const said = reason === "" ? "." : `: ${reason.slice(0, MAX_REASON_CHARACTERS)}`;
    throw new PmsFailure(kind, `The PMS answered HTTP ${status}${said}`, {
      status,
      waitMs: waitAskedBy(response),
    });
  }
  const parsed = request.answer.safeParse(answer);
  if (parsed.success) return parsed.data;
  throw new PmsFailure(
    "unknown",
    `The PMS's answer could not be read, at ${parsed.error.issues[0]?.path.join(".") || "its top"}.`,
  );
}

const tokens = new LRUCache<string, string>({ max: 1000, perf: Date });
const tokenAnswer = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().default(3600),
});

/** Makes a call with a token from OAuth's client credentials, and once more with a new one if that has expired. */
export async function withToken<Result>(
  grant: Omit<PmsRequest<z.ZodType>, "answer" | "method">,
  call: (token: string) => Promise<Result>,
): Promise<Result> {
  const key = sha256(JSON.stringify([grant.url, grant.headers]));
  const kept = tokens.get(key);
  if (kept !== undefined) {
    try {
      return await call(kept);
    } catch (error) {
      // A right that was given since is only in a new token.
      if (!(error instanceof PmsFailure && (error.status === 401 || error.status === 403))) throw error;
      tokens.delete(key);
    }
  }
  const { access_token, expires_in } = await ask({
    ...grant,
    method: "POST",
    answer: tokenAnswer,
    kinds: { 400: "unauthorized" },
  }).catch((error: PmsFailure) => {
    // Without a token the call itself was never made.
    throw error.kind === "unauthorized"
      ? error
      : new PmsFailure("busy", error.message, { waitMs: error.waitMs });
  });
  tokens.set(key, access_token, { ttl: Math.max(1, Math.round(expires_in * SECOND_MS) - MINUTE_MS) });
  return call(access_token);
}

/** Reads each row by itself, so that one bad row loses no other. */
export function readRows<Row, Read>(
  rows: readonly Row[],
  read: (row: Row) => Read,
  idOf: (row: Row) => unknown,
): { good: Read[]; unreadable: string[] } {
  const [good, unreadable]: [Read[], string[]] = [[], []];
  for (const row of rows) {
    try {
      good.push(read(row));
    } catch {
      const id = row ? idOf(row) : undefined;
      unreadable.push(typeof id === "string" ? id.slice(0, 64) : "?");
    }
  }
  return { good, unreadable };
}

/** For reads before a write: whatever went wrong, nothing was written. */
export function beforeWriting<Result>(reading: Promise<Result>): Promise<Result> {
  return reading.catch((error: unknown) => {
    if (!(error instanceof PmsFailure && error.kind === "unknown")) throw error;
    throw new PmsFailure("busy", error.message, { waitMs: error.waitMs });
  });
}
