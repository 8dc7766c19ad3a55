// What no wrangler command shows: the account's subdomain, a Worker's domains and settings, and public DNS.
import { z } from "zod";
import { Failure, messageOf } from "../failure.ts";
import type { Variables } from "../variables.ts";

const CLOUDFLARE_API = "https://api.cloudflare.com/client/v4";
/** Not this machine's resolver, which may have a private view, and would remember that a new name was missing. */
const PUBLIC_DNS = "https://cloudflare-dns.com/dns-query";
const TIMEOUT_MS = 20_000;
const NO_SUBDOMAIN = 10_007;
const DNS_ANSWERED = 0;
const DNS_NO_SUCH_NAME = 3;

/** As `wrangler auth token --json` prints it. */
export type Credentials = { readonly token: string } | { readonly key: string; readonly email: string };

/** As a binding names it. */
export interface Bucket {
  readonly bucket_name: string;
  readonly jurisdiction?: string | undefined;
}

const bucket = z.object({ bucket_name: z.string(), jurisdiction: z.string().optional() });
const apiReply = z.object({
  success: z.boolean(),
  result: z.unknown().optional(),
  errors: z.array(z.object({ code: z.number(), message: z.string() })).nullish(),
});
const domains = z.array(z.object({ hostname: z.string() }));
const settings = z.object({
  bindings: z.array(z.looseObject({ type: z.string(), name: z.string(), text: z.string().optional() })),
});
const dnsReply = z.object({
  Status: z.literal([DNS_ANSWERED, DNS_NO_SUCH_NAME]),
  Answer: z.array(z.unknown()).default([]),
});

/** Reads Cloudflare's API at the paths that wrangler reads. It changes nothing. */
export class AccountLookups {
  readonly id: string;
  readonly #headers: Record<string, string>;

  constructor(id: string, credentials: Credentials) {
    this.id = id;
    this.#headers =
      "token" in credentials
        ? { Authorization: `Bearer ${credentials.token}` }
        : { "X-Auth-Key": credentials.key, "X-Auth-Email": credentials.email };
  }

  hasSubdomain(): Promise<boolean> {
    return checking("the account's workers.dev subdomain", async () => {
      return (await this.#get("subdomain", NO_SUBDOMAIN)) !== undefined;
    });
  }

  domainsOf(worker: string): Promise<string[]> {
    return checking(`the domains of ${worker}`, async () => {
      const found = await this.#get(`domains/records?service=${worker}&environment=production`);
      return domains.parse(found).map(({ hostname }) => hostname);
    });
  }

  /** Without its secrets. */
  variablesOf(worker: string): Promise<Variables> {
    return checking(`the settings of ${worker}`, async () => {
      const { bindings } = settings.parse(await this.#get(`scripts/${worker}/settings`));
      const plain = bindings.filter(({ type }) => type === "plain_text");
      return Object.fromEntries(plain.map(({ name, text = "" }) => [name, text]));
    });
  }

  /** Where the Worker archives its audit records, if anywhere. */
  archiveOf(worker: string): Promise<Bucket | undefined> {
    return checking(`the bucket of ${worker}`, async () => {
      const { bindings } = settings.parse(await this.#get(`scripts/${worker}/settings`));
      return bucket.optional().parse(bindings.find(({ name }) => name === "ARCHIVE"));
    });
  }

  /** Undefined for the error code that means there is none. */
  async #get(path: string, noneCode?: number): Promise<unknown> {
    const base = process.env.CLOUDFLARE_API_BASE_URL ?? CLOUDFLARE_API;
    const reply = apiReply.parse(await getJson(`${base}/accounts/${this.id}/workers/${path}`, this.#headers));
    if (reply.success) return reply.result;
    const errors = reply.errors ?? [];
    if (errors.some(({ code }) => code === noneCode)) return undefined;
    throw new Error(errors.map(({ code, message }) => `${message} [code: ${code}]`).join(" "));
  }
}

/** Whether the name leads anywhere. A site that is down, or has no certificate, still counts. */
export function hasAddress(hostname: string): Promise<boolean> {
  const ask = async (type: string): Promise<boolean> => {
    const query = new URLSearchParams({ name: hostname, type });
    const url = `${process.env.HOTEL_TOOLS_DNS_URL ?? PUBLIC_DNS}?${query}`;
    return dnsReply.parse(await getJson(url, { Accept: "application/dns-json" })).Answer.length > 0;
  };
  return checking(`whether ${hostname} is in use`, async () => (await ask("A")) || ask("AAAA"));
}

async function getJson(url: string, headers: Record<string, string>): Promise<unknown> {
  const response = await fetch(url, { headers, redirect: "error", signal: AbortSignal.timeout(TIMEOUT_MS) });
  return response.json().catch(() => {
    throw new Error(`HTTP ${response.status}`);
  });
}

function checking<Answer>(what: string, look: () => Promise<Answer>): Promise<Answer> {
  return look().catch((error: Error) => {
    const cause = error instanceof z.ZodError ? "no usable answer" : messageOf(error.cause ?? error);
    throw new Failure("unavailable", `Could not check ${what} (${cause}). Nothing was changed.`);
  });
}
