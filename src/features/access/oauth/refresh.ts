// Two windows of one client share a refresh token. Of two answers to it only one would last, so both get the first.
import { seal, unseal } from "../../../engine/cipher.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { kvWith } from "./kv.ts";

/** Gives the first text that was offered under this name in the last minute. */
export type KeepFirst = (name: string, text: string) => Promise<string>;

interface Rotation {
  readonly answer: string;
  readonly writes: Parameters<KVNamespace["put"]>[];
}

export async function refreshTokenIn(request: Request): Promise<string | null> {
  const form = new URLSearchParams(Buffer.from(await request.clone().arrayBuffer()).toString());
  return form.get("grant_type") === "refresh_token" ? form.get("refresh_token") : null;
}

/**
 * The library judges every request, so a repeat needs its client's credentials and a live connection too.
 * What it would write is held back until it is known whose rotation came first.
 */
export async function refreshOnce(
  token: string,
  { kv, keepFirst }: { readonly kv: KVNamespace; readonly keepFirst: KeepFirst },
  refresh: (kv: KVNamespace) => Promise<Response>,
): Promise<Response> {
  const writes: Rotation["writes"] = [];
  const put: KVNamespace["put"] = async (...write) => {
    if (/^(grant|token):/.test(write[0])) writes.push(write);
    else await kv.put(...write);
  };
  const response = await refresh(kvWith(kv, { put }));
  if (!response.ok) return response;
  try {
    const first = await firstRotation(token, { answer: await response.text(), writes }, keepFirst);
    // A repeat writes too: the first request may not have got that far.
    await Promise.all(first.writes.map((write) => kv.put(...write)));
    return new Response(first.answer, response);
  } catch (error) {
    console.warn({ event: "refresh_not_stored", cause: String(error) });
    const error_description = "The new tokens could not be stored. Try again.";
    return Response.json(
      { error: "temporarily_unavailable", error_description },
      { status: 503, headers: response.headers },
    );
  }
}

/** It holds live tokens, so it is kept under a key that only the old token gives. */
async function firstRotation(token: string, own: Rotation, keepFirst: KeepFirst): Promise<Rotation> {
  const key = Buffer.from(sha256(`rotation key:${token}`), "hex");
  const name = `refresh ${sha256(`rotation name:${token}`)}`;
  return JSON.parse(await unseal(key, await keepFirst(name, await seal(key, JSON.stringify(own)))));
}
