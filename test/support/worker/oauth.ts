import { createHash } from "node:crypto";
import { BASE_URL, postMcp, send, toolCall } from "./http.ts";

export const REDIRECT = "http://127.0.0.1:4321/callback";

export async function register(metadata = {}) {
  const response = await send("/oauth/register", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({
      client_name: "Test Assistant",
      redirect_uris: [REDIRECT],
      token_endpoint_auth_method: "none",
      ...metadata,
    }),
  });
  return (await response.json()).client_id;
}

export async function postToken(form) {
  const response = await send("/oauth/token", { method: "POST", body: new URLSearchParams(form) });
  return { status: response.status, ...JSON.parse((await response.text()) || "{}") };
}

/** Opens the consent page as a client would send a browser there. */
export async function openConsent(browser, query = {}) {
  const code_verifier = crypto.randomUUID() + crypto.randomUUID();
  const asked = {
    client_id: query.client_id ?? (await register()),
    response_type: "code",
    redirect_uri: REDIRECT,
    state: "s1",
    resource: `${BASE_URL}/mcp`,
    code_challenge: createHash("sha256").update(code_verifier).digest("base64url"),
    code_challenge_method: "S256",
    ...query,
  };
  const { client_id, redirect_uri } = asked;
  const path = `/authorize?${new URLSearchParams(Object.entries(asked).filter(([, value]) => value))}`;
  const page = await browser.get(path);
  const handle = /name="handle" value="([^"]+)"/.exec(page.html)?.[1];
  return {
    page,
    client_id,
    answer: (form, headers = {}, by = browser) =>
      by.post(path, { handle, decision: "allow", ...form }, headers),
    exchange({ location }, form = {}) {
      const code = new URL(location).searchParams.get("code");
      return postToken({
        grant_type: "authorization_code",
        client_id,
        redirect_uri,
        code,
        code_verifier,
        ...form,
      });
    },
  };
}

/** The whole way to a pair of tokens. */
export async function authorize(browser, form, query = {}) {
  const { answer, exchange, client_id } = await openConsent(browser, query);
  const tokens = await exchange(await answer(form));
  const refresh = (refresh_token = tokens.refresh_token) =>
    postToken({ grant_type: "refresh_token", client_id, refresh_token });
  return { ...tokens, client_id, refresh };
}

/** The HTTP status of a tool call, which is the path that caches its caller. */
export async function statusOfCall({ access_token }, path = "/mcp") {
  return (await postMcp(toolCall("list_activities", { property: "beach" }), { key: access_token, path }))
    .status;
}
