import { type Context, Hono } from "hono";
import { allOf } from "../engine/feature.ts";
import { cookie, cookiesOf } from "../engine/pages/cookies.ts";
import { pageOf, readForm, redirectSaying, signInPath, stampOf } from "../engine/pages/forms.ts";
import { page } from "../engine/pages/layout.tsx";
import type { ConsoleEnv, ConsoleSession, Pages } from "../engine/pages/session.ts";
import { toRefusal } from "../engine/pipeline/recorded.ts";
import type { Services } from "../engine/services.ts";
import {
  consoleCallerOf,
  endSignIn,
  type SignedIn,
  signedInCaller,
  signInOf,
} from "../features/access/index.ts";
import type { Caller } from "../kernel/caller.ts";
import { DAY_MS } from "../kernel/dates.ts";
import { SLUG } from "../kernel/fields.ts";
import { denied, notFound, rateLimited } from "../kernel/refusal.ts";
import { ROLE_NAMES, type Role, STAFF_ROLES } from "../kernel/roles.ts";

type SignInEnv = { Variables: { signedIn: SignedIn } };

/** Spends one of a person's requests at this place and gives 0, or gives the seconds until there is one. */
export type PersonLimit = (person: Caller, place: string, perMinute: number) => Promise<number>;

const ROLE_COOKIE = "role.";
const REQUESTS_PER_MINUTE = 300;

/** Everything below `/console/:group`. Only a sign-in's cookie opens it, never a key or a token. */
export function groupRoutes(
  services: Services,
  pages: readonly Pages[],
  limit: PersonLimit,
): Hono<ConsoleEnv & SignInEnv> {
  const everySection = allOf(pages, "sections").toSorted((a, b) => a.rank - b.rank);
  const admit = async (c: Context, place: string, perMinute: number): Promise<void> => {
    const waitSeconds = await limit(c.var.session.caller, place, perMinute);
    if (waitSeconds === 0) return;
    c.header("Retry-After", String(waitSeconds));
    throw rateLimited`Too many requests, so nothing was done. Wait ${waitSeconds} seconds, then try again.`;
  };
  const routes = new Hono<ConsoleEnv & SignInEnv>()
    .onError(showRefusal)
    .use(async (c, next) => {
      const request = c.req.raw;
      const groupId = c.req.param("group") ?? "";
      if (!SLUG.test(groupId)) throw notFound`There is no such page.`;
      const base = `/console/${groupId}`;
      const signedIn = await signInOf(services, request, groupId);
      const isSignOut = c.req.method === "POST" && c.req.path === `${base}/sign-out`;
      if (signedIn === null) return isSignOut ? signedOut(c, groupId) : toSignIn(c, groupId);
      const { group, person, grants } = signedIn;
      const roles = grants.map(({ role }) => role);
      const sections = everySection.filter((section) => section.roles.some((role) => roles.includes(role)));
      const visit = {
        services,
        request,
        group,
        personName: person.name ?? person.email,
        roles,
        base,
        sections,
        pages,
        sendKey: (await stampOf(c)).sendKey,
      };
      c.set("signedIn", signedIn);
      c.set("session", { ...visit, ...actingAs(STAFF_ROLES, signedIn, visit) });
      if (!isSignOut) await admit(c, "console", REQUESTS_PER_MINUTE);
      await next();
    })
    .get("/", (c) => {
      const { base, sections, caller } = c.var.session;
      const open = sections.filter(({ roles, links }) => roles.includes(caller.role) && links.length > 0);
      const first = (open.find(({ homeOf }) => homeOf === caller.role) ?? open[0])?.links[0];
      if (first === undefined) throw notFound`Your role has no pages.`;
      return c.redirect(base + first.path, 303);
    })
    .post("/role", async (c) => {
      const { base, request, caller } = c.var.session;
      const { fields } = await readForm(c);
      const role = STAFF_ROLES.find((candidate) => candidate === fields.role) ?? caller.role;
      c.header("Set-Cookie", cookie(request, ROLE_COOKIE + caller.groupId, role, 30 * DAY_MS));
      return c.redirect(base, 303);
    })
    .post("/sign-out", async (c) => {
      const { request, group } = c.var.session;
      c.header("Set-Cookie", await endSignIn(services, request, c.var.signedIn));
      return signedOut(c, group.groupId);
    });

  for (const section of everySection) {
    routes.use(`${section.path}/*`, async (c, next) => {
      c.set("session", { ...c.var.session, ...actingAs(section.roles, c.var.signedIn, c.var.session) });
      if (section.perMinute) await admit(c, section.path, section.perMinute(services.settings));
      await next();
    });
    routes.route(section.path, section.routes);
  }
  return routes.all("*", () => {
    throw notFound`There is no such page.`;
  });
}

function signedOut(c: Context, groupId: string): Response {
  return redirectSaying(c, signInPath(`/console/${groupId}`, groupId), "You are signed out.");
}

/** The warning is in the address, because a page's script that posts a form would use a flash up unseen. */
async function toSignIn(c: Context, groupId: string): Promise<Response> {
  const base = `/console/${groupId}`;
  const from = await pageOf(c);
  const path = signInPath(from?.startsWith(base) ? from : base, groupId);
  return c.redirect(c.req.method === "POST" ? `${path}&unsaved=1` : path, 303);
}

/** The person in the role that they chose, if it is among these, or else in the first of these that they hold. */
function actingAs(
  roles: readonly Role[],
  signedIn: SignedIn,
  { services, request }: Pick<ConsoleSession, "services" | "request">,
): Pick<ConsoleSession, "caller" | "reread"> {
  const { groupId, secretHash } = signedIn.signIn;
  const chosen = cookiesOf(request).get(ROLE_COOKIE + groupId);
  const held = roles.flatMap((role) => signedIn.grants.find((grant) => grant.role === role) ?? []);
  const grant = held.find(({ role }) => role === chosen) ?? held[0];
  if (grant === undefined)
    throw denied`This page is for: ${roles.map((role) => ROLE_NAMES[role]).join(", ")}.`;
  return {
    caller: consoleCallerOf(signedIn, grant, services),
    reread: () => signedInCaller(services, { groupId, role: grant.role, secretHash }),
  };
}

function showRefusal(error: Error, c: Context): Response | Promise<Response> {
  // Without a session there is no navigation to draw, so the plain error page takes over.
  if (c.var.session === undefined) throw error;
  const refusal = toRefusal(error);
  const title = refusal.code === "not_found" ? "Not found" : "That did not work";
  return page(
    c,
    { title, refusal },
    <p>
      <a href={c.var.session.base}>Back to the console</a>
    </p>,
  );
}
