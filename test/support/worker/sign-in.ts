import { createHash, randomBytes } from "node:crypto";
import { isoCBOR } from "@simplewebauthn/server/helpers";
import { onTestFinished, vi } from "vitest";
import { BASE_URL } from "./http.ts";

const base64url = (bytes) => Buffer.from(bytes).toString("base64url");
const digest = (bytes) => createHash("sha256").update(bytes).digest();

/** The path of a new invitation from the operator. */
export async function invite(group, email, role = "manager") {
  return new URL((await group.api("POST", "/invitations", { email, role })).url).pathname;
}

export async function isSignedIn(browser, group, email = "") {
  const { path, text } = await browser.get(`/console/${group.id}/no-such-page`);
  return !path.startsWith("/sign-in") && text.includes(email);
}

export async function signInRecords(group) {
  const records = (await group.records()).filter(({ tool }) => tool === "sign_in");
  return records.map(({ status, detail }) => `${status} ${detail}`);
}

/** A software authenticator with one Ed25519 passkey. Each method gives the form's `answer` to a prompt at `path`. */
export async function newAuthenticator() {
  const keys = await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"]);
  const publicKey = new Uint8Array(await crypto.subtle.exportKey("raw", keys.publicKey));
  const coseKey = isoCBOR.encode(
    new Map([
      [1, 1],
      [3, -8],
      [-1, 6],
      [-2, publicKey],
    ]),
  );
  const id = randomBytes(16);
  const [present, unlocked, attested] = [0x01, 0x04, 0x40];

  // The counter stays 0, as a synced passkey's does, so only the challenge stops a replay.
  const authenticatorData = (flags, ...more) =>
    Buffer.concat([digest("localhost"), Buffer.from([flags, 0, 0, 0, 0]), ...more]);
  const clientData = async (browser, path, type, origin) => {
    const { challenge } = JSON.parse((await browser.post(`${path}/options`)).html);
    return JSON.stringify({ type, challenge, origin });
  };
  const answer = (parts) => {
    const response = Object.fromEntries(
      Object.entries(parts).map(([name, bytes]) => [name, base64url(bytes)]),
    );
    return {
      answer: JSON.stringify({ id: base64url(id), rawId: base64url(id), type: "public-key", response }),
    };
  };

  return {
    async create(browser, path) {
      const data = authenticatorData(
        present | unlocked | attested,
        Buffer.alloc(16),
        Buffer.from([0, id.length]),
        id,
        coseKey,
      );
      const attestation = new Map([
        ["fmt", "none"],
        ["attStmt", new Map()],
        ["authData", new Uint8Array(data)],
      ]);
      const clientDataJSON = await clientData(browser, path, "webauthn.create", BASE_URL);
      return answer({ clientDataJSON, attestationObject: isoCBOR.encode(attestation) });
    },
    async get(browser, path, { origin = BASE_URL, isUnlocked = true, isForged = false } = {}) {
      const data = authenticatorData(present | (isUnlocked ? unlocked : 0));
      const clientDataJSON = await clientData(browser, path, "webauthn.get", origin);
      const signed = Buffer.concat([data, digest(isForged ? "something else" : clientDataJSON)]);
      const signature = await crypto.subtle.sign("Ed25519", keys.privateKey, signed);
      return answer({ clientDataJSON, authenticatorData: data, signature });
    },
  };
}

export const PROVIDER = {
  issuer: "https://id.example",
  client_id: "hotel-tools",
  client_secret: "the-client-secret",
};

/** Gives the group a provider that lives in a stubbed `fetch` until the test ends. */
export async function withProvider(group) {
  await group.api("PUT", "/oidc", PROVIDER);
  return fakeProvider(group);
}

/** The provider alone, for an admin to set up. A test may replace its `replies`. */
export function fakeProvider(group) {
  const { issuer } = PROVIDER;
  let idToken = "";
  const replies = {
    "/.well-known/openid-configuration": () => ({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
    }),
    "/token": () => ({ access_token: "access", token_type: "Bearer", id_token: idToken }),
  };
  const stub = vi.spyOn(globalThis, "fetch").mockImplementation(async (url, init) => {
    const reply = replies[new URL(url).pathname]?.(init) ?? new Response("Not found", { status: 404 });
    return reply instanceof Response ? reply : Response.json(reply);
  });
  onTestFinished(() => stub.mockRestore());

  return {
    replies,
    /** Leaves from `from` and gives the address that the provider sends the browser back to. */
    async callbackFor(
      browser,
      claims,
      { from = `/sign-in/${group.id}`, next = "/", form = { action: `${from}/oidc`, fields: { next } } } = {},
    ) {
      const asked = new URL((await browser.post(form.action, form.fields)).location).searchParams;
      const iat = Math.floor(Date.now() / 1000);
      const payload = {
        iss: issuer,
        aud: "hotel-tools",
        nonce: asked.get("nonce"),
        iat,
        exp: iat + 300,
        ...claims,
      };
      idToken = [{ alg: "RS256" }, payload, "signature"]
        .map((part) => base64url(JSON.stringify(part)))
        .join(".");
      return `${asked.get("redirect_uri")}?code=code&state=${asked.get("state")}`;
    },
  };
}
