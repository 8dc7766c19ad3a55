import { Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { allOf } from "../engine/feature.ts";
import { noteSentForms, refuseForgedPosts, signInPath, stampForms } from "../engine/pages/forms.ts";
import { plainPage } from "../engine/pages/layout.tsx";
import type { Pages } from "../engine/pages/session.ts";
import { staticRoutes } from "../engine/pages/static.ts";
import { toRefusal } from "../engine/pipeline/recorded.ts";
import type { Services } from "../engine/services.ts";
import { signInsOf } from "../features/access/index.ts";
import {
  type ConsentServices,
  consentRoutes,
  inviteRoutes,
  signInRoutes,
} from "../features/access/pages/index.ts";
import { groupRoutes, type PersonLimit } from "./group-routes.tsx";
import { homeRoutes } from "./home.tsx";

const pageHeaders = secureHeaders({
  // No form-action: Chrome applies it to the redirect after consent, and the button would do nothing.
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    styleSrc: ["'self'"],
    scriptSrc: ["'self'"],
    connectSrc: ["'self'"],
    imgSrc: ["'self'", "data:"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // Not no-referrer, which would blank the Origin of our own forms.
  referrerPolicy: "same-origin",
  xFrameOptions: "DENY",
  // A client that opens the consent page in a pop-up must still hear from it.
  crossOriginOpenerPolicy: false,
  // It would bind every subdomain, which is for the domain's owner to decide.
  strictTransportSecurity: false,
});

const noStore: MiddlewareHandler = async (c, next) => {
  await next();
  c.header("Cache-Control", "no-store");
};

/** Every page. Mount it last: it takes any POST that reaches it for a form. */
export function consoleRoutes(
  services: Services,
  { limit, ...consent }: Omit<ConsentServices, "services"> & { limit: PersonLimit },
  pages: readonly Pages[],
): Hono {
  const open = new Hono();
  for (const own of pages) if (own.open) open.route("/", own.open(services));
  return new Hono()
    .onError((error, c) =>
      plainPage(
        c,
        { title: "That did not work", refusal: toRefusal(error) },
        <p>
          <a href="/console">Go to the console</a>
        </p>,
      ),
    )
    .route("/", staticRoutes(allOf(pages, "scripts")))
    .use(pageHeaders, noStore, refuseForgedPosts, noteSentForms)
    .route("/", homeRoutes(services))
    .route("/", open)
    .route("/", consentRoutes({ ...consent, services }))
    .route("/sign-in", signInRoutes(services))
    .route("/invite/:token", inviteRoutes(services))
    .get("/console", async (c) => {
      const groups = (await signInsOf(services, c.req.raw)).map(({ group }) => group);
      const [only] = groups;
      if (only === undefined) return c.redirect(signInPath("/console"), 303);
      if (groups.length === 1) return c.redirect(`/console/${only.groupId}`, 303);
      const links = groups.map(({ groupId, name }) => (
        <a class="button" href={`/console/${groupId}`}>
          {name}
        </a>
      ));
      return plainPage(c, { title: "Choose a hotel group" }, <div class="stack">{links}</div>);
    })
    .use("/console/:group/*", stampForms)
    .route("/console/:group", groupRoutes(services, pages, limit));
}
