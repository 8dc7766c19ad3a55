import { Hono } from "hono";
import { cookie } from "../engine/pages/cookies.ts";
import { readForm, redirectSaying, signInPath } from "../engine/pages/forms.ts";
import { page } from "../engine/pages/layout.tsx";
import { type ConsoleContext, type ConsoleEnv, callerAmong, ROLE_COOKIE } from "../engine/pages/session.ts";
import { toRefusal } from "../engine/pipeline/recorded.ts";
import type { Services } from "../engine/services.ts";
import { endSignIn, signInOf } from "../features/access/sign-in/sign-ins.ts";
import type { Copilot } from "../features/copilot/conversation.ts";
import { DAY_MS } from "../kernel/dates.ts";
import { SLUG } from "../kernel/fields.ts";
import { notFound } from "../kernel/refusal.ts";
import { STAFF_ROLES } from "../kernel/roles.ts";
import { SECTIONS } from "./sections.ts";

/** Everything below `/console/:group`. Only a sign-in's cookie opens it, never a key or a token. */
export function groupRoutes(services: Services, copilot: Copilot): Hono<ConsoleEnv> {
  const routes = new Hono<ConsoleEnv>()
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
      const sections = SECTIONS.filter(({ roles }) =>
        signedIn.grants.some(({ role }) => roles.includes(role)),
      );
      const visit = { services, request, signedIn };
      c.set("session", { ...visit, copilot, base, sections, caller: callerAmong(STAFF_ROLES, visit) });
      await next();
    })
    .get("/", (c) => {
      const { base, sections, caller } = c.var.session;
      const open = sections.filter(({ roles }) => roles.includes(caller.role));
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
      const { base, request, signedIn } = c.var.session;
      c.header("Set-Cookie", await endSignIn(services, request, signedIn));
      return redirectSaying(c, signInPath(base, signedIn.group.groupId), "You are signed out.");
    });

  for (const section of SECTIONS) {
    routes.use(`${section.path}/*`, (c, next) => {
      c.set("session", { ...c.var.session, caller: callerAmong(section.roles, c.var.session) });
      return next();
    });
    routes.route(section.path, section.routes);
  }
  return routes.all("*", () => {
    throw notFound`There is no such page.`;
  });
}

function showRefusal(error: Error, c: ConsoleContext): Response | Promise<Response> {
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
