import { type Context, Hono } from "hono";
import { allOf } from "../engine/feature.ts";
import { cookie, cookiesOf } from "../engine/pages/cookies.ts";
import { readForm, redirectSaying, signInPath } from "../engine/pages/forms.ts";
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
import { DAY_MS } from "../kernel/dates.ts";
import { SLUG } from "../kernel/fields.ts";
import { denied, notFound } from "../kernel/refusal.ts";
import { ROLE_NAMES, type Role, STAFF_ROLES } from "../kernel/roles.ts";

type SignInEnv = { Variables: { signedIn: SignedIn } };

const ROLE_COOKIE = "role.";

/** Everything below `/console/:group`. Only a sign-in's cookie opens it, never a key or a token. */
export function groupRoutes(services: Services, pages: readonly Pages[]): Hono<ConsoleEnv & SignInEnv> {
  const everySection = allOf(pages, "sections").toSorted((a, b) => a.rank - b.rank);
  const routes = new Hono<ConsoleEnv & SignInEnv>()
    .onError(showRefusal)
    .use(async (c, next) => {
      const request = c.req.raw;
      const groupId = c.req.param("group") ?? "";
      if (!SLUG.test(groupId)) throw notFound`There is no such page.`;
      const base = `/console/${groupId}`;
      const signedIn = await signInOf(services, request, groupId);
      if (signedIn === null) {
        const { pathname, search } = new URL(request.url);
        return c.redirect(signInPath(c.req.method === "GET" ? pathname + search : base, groupId), 303);
      }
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
      };
      c.set("signedIn", signedIn);
      c.set("session", { ...visit, ...actingAs(STAFF_ROLES, signedIn, visit) });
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
      const { base, request, group } = c.var.session;
      c.header("Set-Cookie", await endSignIn(services, request, c.var.signedIn));
      return redirectSaying(c, signInPath(base, group.groupId), "You are signed out.");
    });

  for (const section of everySection) {
    routes.use(`${section.path}/*`, (c, next) => {
      c.set("session", { ...c.var.session, ...actingAs(section.roles, c.var.signedIn, c.var.session) });
      return next();
    });
    routes.route(section.path, section.routes);
  }
  return routes.all("*", () => {
    throw notFound`There is no such page.`;
  });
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
