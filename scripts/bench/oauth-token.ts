import { createHash, randomUUID } from "node:crypto";
import type { DemoConsole } from "../support/demo-console.ts";

/** Never visited: the code is read from the redirect. */
const REDIRECT = "http://127.0.0.1/callback";

/** Goes the whole way of a connector, to an access token for the demo's front desk. */
export async function newAccessToken(origin: string, person: DemoConsole): Promise<string> {
  const post = async (path: string, body: string | URLSearchParams): Promise<Record<string, string>> => {
    const headers: Record<string, string> =
      typeof body === "string" ? { "Content-Type": "application/json" } : {};
    return (await fetch(origin + path, { method: "POST", body, headers })).json();
  };
  const metadata = {
    client_name: "Benchmark",
    redirect_uris: [REDIRECT],
    token_endpoint_auth_method: "none",
  };
  const { client_id = "" } = await post("/oauth/register", JSON.stringify(metadata));
  const client = { client_id, redirect_uri: REDIRECT };
  const code_verifier = randomUUID() + randomUUID();
  const consent = `/authorize?${new URLSearchParams({
    ...client,
    response_type: "code",
    code_challenge: createHash("sha256").update(code_verifier).digest("base64url"),
    code_challenge_method: "S256",
  })}`;
  const [, handle = ""] =
    /name="handle" value="([^"]+)"/.exec(await (await person.get(consent)).text()) ?? [];
  const choice = { handle, decision: "allow", group: "coastal", role: "front_desk", toolsets: "core" };
  const code = new URL(await person.post(consent, choice)).searchParams.get("code") ?? "";
  const exchange = { ...client, grant_type: "authorization_code", code, code_verifier };
  return (await post("/oauth/token", new URLSearchParams(exchange))).access_token ?? "";
}
