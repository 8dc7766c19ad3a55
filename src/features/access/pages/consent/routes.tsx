import {
  AuthorizationError,
  authorizationErrorRedirect,
  type OAuthHelpers,
} from "@cloudflare/workers-oauth-provider";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { cookiesOf } from "../../../../engine/pages/cookies.ts";
import { PostButton } from "../../../../engine/pages/fields.tsx";
import { orRefusal, type Refused, readForm, signInPath } from "../../../../engine/pages/forms.ts";
import { plainPage } from "../../../../engine/pages/layout.tsx";
import { Refusal, rateLimited } from "../../../../kernel/refusal.ts";
import { findLinkedStay } from "../../guest-links/linked-stay.ts";
import { userIdOf } from "../../oauth/revocation.ts";
import { signInsOf } from "../../sign-in/sign-ins.ts";
import type { LinkedStay } from "../../store/directory.ts";
import { type ConsentServices, readChoice, STAY_COOKIE } from "./choice.ts";
import { describeClient, explain, readAuthRequest } from "./client.ts";
import { stayPage } from "./stay.tsx";
import { ClientFacts, GuestOffer, StaffOffers } from "./views.tsx";

export function consentRoutes(consent: ConsentServices): Hono {
  const rethrow = (error: Error): Promise<never> => Promise.reject(explain(error));
  const limit: MiddlewareHandler = async (c, next) => {
    const waitSeconds = await consent.oauth.throttle(c.req.raw, "authorize");
    if (waitSeconds === 0) return next();
    c.header("Retry-After", String(waitSeconds));
    throw rateLimited`Too many tries from this address. Wait ${waitSeconds} seconds, then load this page again.`;
  };
  return new Hono()
    .get("/stay/:code", (c) => stayPage(c, consent, c.req.param("code")))
    .get("/authorize", limit, (c) => ask(c, consent).catch(rethrow))
    .post("/authorize", limit, (c) => decide(c, consent).catch(rethrow));
}

async function ask(c: Context, consent: ConsentServices, refused?: Refused): Promise<Response> {
  const request = c.req.raw;
  const { services, oauth } = consent;
  const helpers = oauth.helpersFor(request);
  const asked = await readAuthRequest(helpers, request.url);
  if (typeof asked === "string") return c.redirect(asked, 303);
  const [client, signIns, stay] = await Promise.all([
    describeClient(helpers, asked),
    signInsOf(services, request),
    rememberedStay(consent, request),
  ]);
  const { handle, headers } = await helpers.beginConsent(asked);
  keepCookies(c, headers);
  const reply = { handle, action: `/authorize${new URL(request.url).search}`, typed: refused?.form };
  const isStranger = signIns.length === 0 && stay === undefined;
  const signInLink = (
    <a class={isStranger ? "button primary" : "button"} href={signInPath(reply.action)}>
      {signIns.length === 0 ? "Sign in as staff" : "Use another sign-in"}
    </a>
  );
  return plainPage(
    c,
    {
      title: "Connect an assistant",
      lead: "An app asks to use the hotel's tools in your name.",
      refusal: refused?.refusal,
    },
    <>
      <ClientFacts client={client} />
      {isStranger && signInLink}
      {signIns.map((signedIn) => (
        <StaffOffers signedIn={signedIn} catalogue={services.catalogue} reply={reply} />
      ))}
      {(stay || isStranger) && <GuestOffer stay={stay} reply={reply} />}
      <div class="actions">
        {!isStranger && signInLink}
        <PostButton action={reply.action} values={{ handle, decision: "deny" }}>
          Do not allow
        </PostButton>
      </div>
    </>,
  );
}

async function decide(c: Context, consent: ConsentServices): Promise<Response> {
  const request = c.req.raw;
  const helpers = consent.oauth.helpersFor(request);
  const form = await readForm(c);
  const { handle = "", decision } = form.fields;
  if (decision !== "allow") return deny(c, helpers, handle);
  const connect = await orRefusal(readChoice(consent, request, form));
  if (connect instanceof Refusal) return ask(c, consent, { refusal: connect, form });

  // The client and its redirect come from what was stored when the page was shown, never from the form.
  const asked = await consent.oauth.askedOn(request, handle);
  const client = await describeClient(helpers, asked);
  const connection = await orRefusal(connect(`${client.name} (${client.destination})`));
  if (connection instanceof Refusal) return ask(c, consent, { refusal: connection, form });
  await consent.oauth.keepClient(request, asked.clientId);
  // Each send gets a code of its own, because a code that is used twice ends its connection.
  const { redirectTo } = await helpers.completeAuthorization({
    request: asked,
    userId: userIdOf(connection),
    props: connection,
    metadata: {},
    // Scopes decide nothing here. A client that invents some still expects to get them back.
    scope: asked.scope,
    revokeExistingGrants: false,
  });
  return c.redirect(redirectTo, 303);
}

async function deny(c: Context, helpers: OAuthHelpers, handle: string): Promise<Response> {
  try {
    const { headers, redirectTo } = await helpers.denyConsent(c.req.raw, handle);
    keepCookies(c, headers);
    return c.redirect(redirectTo, 303);
  } catch (error) {
    if (!(error instanceof AuthorizationError)) throw error;
    // The first no used the handle up. A no needs no proof, and the address is checked as it was for the page.
    const asked = await readAuthRequest(helpers, c.req.url);
    return c.redirect(
      typeof asked === "string" ? asked : authorizationErrorRedirect(asked, "access_denied"),
      303,
    );
  }
}

async function rememberedStay(consent: ConsentServices, request: Request): Promise<LinkedStay | undefined> {
  const code = cookiesOf(request).get(STAY_COOKIE);
  const stay =
    code === undefined ? undefined : await orRefusal(findLinkedStay(consent.services, request, code));
  return stay instanceof Refusal ? undefined : stay;
}

function keepCookies(c: Context, headers: Headers): void {
  for (const value of headers.getSetCookie()) c.header("Set-Cookie", value, { append: true });
}
