import { once } from "node:events";
import { createServer } from "node:http";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished } from "vitest";
import { SITE } from "./browser.ts";

/**
 * The SDK's own OAuth client, from a 401 to a connected `Client`. `signIn(page)` starts on the consent page
 * and must end on it, signed in or with a guest's code. Then the button named `allow` is pressed.
 */
export async function connectByOAuth(page, signIn, { allow = /^Allow as/, site = SITE } = {}) {
  const authProvider = newProvider(page, await listenForRedirect());
  const newTransport = () => new StreamableHTTPClientTransport(new URL("/mcp", site), { authProvider });
  const newClient = () => new Client({ name: "tests", version: "1" });

  const turnedAway = newTransport();
  await expect(newClient().connect(turnedAway)).rejects.toThrow(UnauthorizedError);
  await signIn(page);
  await page.getByRole("button", { name: allow }).click();
  await page.waitForURL(`${authProvider.redirectUrl}?*`);
  await turnedAway.finishAuth(new URL(page.url()).searchParams.get("code"));

  const client = newClient();
  await client.connect(newTransport());
  onTestFinished(() => client.close());
  return client;
}

async function listenForRedirect() {
  const listener = createServer((_, response) => response.end("Connected.")).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => void listener.close().closeAllConnections());
  return `http://127.0.0.1:${listener.address().port}/callback`;
}

function newProvider(page, redirectUrl) {
  const saved = {};
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "Test Assistant",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    clientInformation: () => saved.client,
    saveClientInformation: (client) => Object.assign(saved, { client }),
    tokens: () => saved.tokens,
    saveTokens: (tokens) => Object.assign(saved, { tokens }),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier) => Object.assign(saved, { verifier }),
    redirectToAuthorization: (url) => page.goto(url.href),
  };
}
