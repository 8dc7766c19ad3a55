import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { onTestFinished, vi } from "vitest";
import { SITE } from "./browser.ts";
import { cliJson, server } from "./server.ts";

const press = (page, name) => page.getByRole("button", { name }).click();
const signedIn = (page) =>
  page.waitForURL(
    ({ pathname, origin }) => origin.includes("localhost") && !/^\/(sign-in|invite)/.test(pathname),
  );

/** On the sign-in page, as one of the demo's people. */
export async function signInToDemo(page, name) {
  await press(page, name);
  await signedIn(page);
}

/** Gives the page a built-in authenticator that approves every prompt. */
export async function addAuthenticator(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("WebAuthn.enable");
  await devtools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      protocol: "ctap2",
      transport: "internal",
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
}

/** Invites a person and accepts with a new passkey, which leaves the page signed in to the console. */
export async function joinByPasskey(page, groupId, person) {
  const { url } = await server.admin("POST", `/groups/${groupId}/invitations`, person);
  await addAuthenticator(page);
  await page.goto(url);
  await createPasskey(page);
}

export async function createPasskey(page) {
  await press(page, "Create a passkey");
  await signedIn(page);
}

export async function chooseGroup(page, groupId) {
  await page.getByLabel("Hotel group").fill(groupId);
  await press(page, "Continue");
  await page.waitForURL(({ searchParams }) => searchParams.has("group"));
}

/** On a group's sign-in page. */
export async function signInByPasskey(page) {
  await press(page, "Sign in with a passkey");
  await signedIn(page);
}

/** On a group's sign-in page, or an invitation. */
export async function signInByProvider(page, email) {
  await press(page, "Continue with your company account");
  await page.getByLabel("Company email").fill(email);
  await press(page, "Log in");
  await signedIn(page);
}

/** Runs a provider and makes it the group's own. */
export async function startProvider(groupId) {
  const { issuer, client_id, client_secret } = await runProvider(groupId);
  vi.stubEnv("HOTEL_TOOLS_OIDC_SECRET", client_secret);
  await cliJson(`group oidc set ${groupId} --issuer ${issuer} --client-id ${client_id}`);
  vi.unstubAllEnvs();
}

/** Runs a real provider on loopback until the test ends. It vouches for any email typed in. */
export async function runProvider(groupId) {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => void listener.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${listener.address().port}`;
  const client = { client_id: "hotel-tools", client_secret: crypto.randomUUID() };
  const redirect_uri = `${SITE}/sign-in/${groupId}/oidc/callback`;

  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [redirect_uri] }],
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    // Its own login page loads a font from the internet.
    features: { devInteractions: { enabled: false } },
    findAccount: (_, email) => ({
      accountId: email,
      claims: () => ({ sub: email, email, email_verified: true }),
    }),
  });
  const handle = provider.callback();
  listener.on("request", async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith("/interaction/")) return handle(request, response);
    const accountId = searchParams.get("email");
    if (accountId === null) {
      response.setHeader("Content-Type", "text/html");
      return response.end(
        '<form><label>Company email <input name="email"></label><button>Log in</button></form>',
      );
    }
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return { issuer, ...client };
}
