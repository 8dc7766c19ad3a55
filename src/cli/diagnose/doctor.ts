// Walks the way that a connector takes, and says what to do where it ends. It needs no operator key.
import { isLoopback } from "../../kernel/addresses.ts";
import { parseJson } from "../../kernel/json.ts";
import type { Invocation, Outcome } from "../command.ts";
import { messageOf, wrongUsage } from "../failure.ts";
import { type Connection, readJsonFile } from "../state.ts";
import { countTools, ping } from "./client.ts";
import { type Finding, finding, outcomeOf } from "./findings.ts";

const PUBLIC_PATH = /^\/public\/[^/]+\/mcp$/;
const AS_CLAUDE = { "User-Agent": "Claude-User", Origin: "https://claude.ai" };

export async function doctor({ url, state }: Invocation<object>): Promise<Outcome> {
  const address = url ?? readJsonFile<Connection>(state.connection)?.url;
  if (address === undefined) {
    const advice =
      'None is running on this state folder. Start one with "hotel-tools serve", or give the connector\'s address as --url.';
    return outcomeOf(state.root, [finding("There is a server", advice)]);
  }
  const given = URL.parse(address);
  if (!given || !/^https?:$/.test(given.protocol))
    throw wrongUsage("Give --url as the connector has it, such as https://tools.example.com/mcp.");
  const findings: Finding[] = [];
  for await (const found of examine(given)) findings.push(found);
  return outcomeOf(given.origin, findings);
}

async function* examine(given: URL): AsyncIterable<Finding> {
  const isPublic = PUBLIC_PATH.test(given.pathname);
  const endpoint = new URL(isPublic ? given.pathname : "/mcp", given.origin);
  yield addressFinding(given, endpoint);
  const health = finding("The server answers", await troubleReaching(given));
  yield health;
  if (health.status === "failed") return;

  const [plain, hosted] = await Promise.all([ping(endpoint), ping(endpoint, AS_CLAUDE)]);
  yield finding(
    "A hosted assistant gets the same answer",
    hosted.status !== plain.status && blockedAdvice(hosted),
  );
  if (isPublic) yield* examinePublic(endpoint, plain);
  else yield* examineSignIn(endpoint, plain);
  const key = process.env.HOTEL_MCP_API_KEY;
  // A key goes only where it cannot be read on the way.
  if (key && !isPublic && (given.protocol === "https:" || isLoopback(given))) {
    yield finding("The key in HOTEL_MCP_API_KEY lists tools", await troubleWithKey(endpoint, key));
  }
}

function addressFinding(given: URL, endpoint: URL): Finding {
  const check = "The address is one that connectors take";
  if (given.protocol === "http:" && !isLoopback(given)) return finding(check, "Connectors need https://.");
  if (given.pathname !== "/" && given.pathname !== endpoint.pathname) {
    return finding(
      check,
      `Nothing is served at ${given.pathname}. Give the connector ${endpoint}, with the HTTP transport and not SSE.`,
    );
  }
  const local = `Give a client on this machine ${endpoint}. Claude and ChatGPT on the web call from their own servers, and need "hotel-tools deploy".`;
  return finding(check, isLoopback(given) && local, "note");
}

async function troubleReaching({ origin }: URL): Promise<string | undefined> {
  const response = await get(`${origin}/healthz`).catch((error: Error) => messageOf(error.cause ?? error));
  if (typeof response === "string") {
    if (/ENOTFOUND|EAI_AGAIN/.test(response))
      return "The host name does not resolve. Check its spelling; a new domain can take some minutes.";
    if (/certificate|SSL|TLS/i.test(response))
      return `The TLS connection failed (${response}). A new domain waits for its certificate, and a local server speaks http://.`;
    return `Nothing answers (${response || "no connection"}). Start the server, and check the port.`;
  }
  const body = await response.text();
  if (response.headers.has("Location")) {
    return `It redirects to ${response.headers.get("Location")}. Connectors follow no sign-in wall or redirect: take Cloudflare Access off this host, or use the final address.`;
  }
  if (body.includes("BASE_URL setting"))
    return `The server does not know this host name. Use the one in its BASE_URL, or run "hotel-tools deploy --url ${origin}".`;
  if (body.startsWith("Bad setting"))
    return `${body.slice(0, 300)} Correct it with "hotel-tools deploy --var".`;
  if (response.status === 403) return blockedAdvice(response);
  const { status, cause } = (parseJson(body) ?? {}) as { status?: unknown; cause?: unknown };
  if (cause === "commits")
    return "The database answers, but commits are failing. Check whether it or the disk is full; the server's log has the cause.";
  if (status === "unavailable")
    return 'The database does not answer, or has no tables. "hotel-tools deploy" applies the migrations.';
  return status === "ok"
    ? undefined
    : `Something else answers here, with HTTP ${response.status}. Check the address.`;
}

function blockedAdvice({ status }: Response): string {
  return `Something in front of the server answers HTTP ${status}. In Cloudflare's security settings, turn off AI-bot blocking and Bot Fight Mode for this host, or skip them with a rule.`;
}

async function* examinePublic(endpoint: URL, answer: Response): AsyncIterable<Finding> {
  const off =
    'The group does not exist, or its endpoint is off: "hotel-tools group update GROUP --public-endpoint on".';
  yield finding(
    "The public endpoint answers",
    !answer.ok && (answer.status === 404 ? off : `It answers HTTP ${answer.status}.`),
  );
  const hasSignIn = (await get(`${endpoint.origin}/.well-known/oauth-authorization-server`)).ok;
  const advice =
    "This host also has OAuth documents, so claude.ai may ask visitors to sign in. Give the endpoint a host of its own with PUBLIC_URL.";
  yield finding("Nothing here asks a visitor to sign in", hasSignIn && advice, "note");
}

async function* examineSignIn(endpoint: URL, answer: Response): AsyncIterable<Finding> {
  const challenge = answer.headers.get("WWW-Authenticate") ?? "";
  const lost =
    answer.status === 404
      ? "This host serves only public endpoints. Use the one in BASE_URL."
      : `It got HTTP ${answer.status} and no WWW-Authenticate header. A proxy may be removing it.`;
  const isChallenged = answer.status === 401 && challenge.includes("resource_metadata=");
  yield finding("A stranger is told where to sign in", !isChallenged && lost);
  if (!isChallenged) return;

  const { origin } = endpoint;
  const [resource, issuer] = await Promise.all(
    ["oauth-protected-resource/mcp", "oauth-authorization-server"].map(
      async (name) =>
        parseJson(await (await get(`${origin}/.well-known/${name}`)).text()) as
          | Record<string, unknown>
          | undefined,
    ),
  );
  const problem =
    !resource?.resource || !issuer?.registration_endpoint
      ? "The documents under /.well-known/ do not come through. Route the whole host to the Worker, and not only /mcp."
      : resource.resource !== endpoint.href &&
        `They name ${resource.resource}, and clients refuse any other address. Use that one, or correct BASE_URL.`;
  yield finding("The OAuth documents name this address", problem);
}

async function troubleWithKey(endpoint: URL, key: string): Promise<string | undefined> {
  if (!/^hmcp_\w[\w-]*$/.test(key))
    return 'A key starts with hmcp_. Give it alone, with no "Bearer", quotes or spaces.';
  if (/^hmcp_(operator|importer)_/.test(key))
    return 'That key opens no tool. Make one for a role with "hotel-tools key create".';
  if ((await ping(endpoint, { Authorization: `Bearer ${key}` })).status === 401) {
    return 'The key is revoked, expired or another server\'s, or its person is disabled. See "hotel-tools key list", or make a new one.';
  }
  return countTools(endpoint, key).then(
    (count) =>
      count > 0 ? undefined : "The key's role has no tool in its toolsets. Make a key with others.",
    messageOf,
  );
}

function get(url: string): Promise<Response> {
  return fetch(url, { redirect: "manual", signal: AbortSignal.timeout(15_000) });
}
