import { Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { signInsOf } from "../auth/sign-ins.ts";
import type { Copilot } from "../domain/copilot.ts";
import { toRefusal } from "../pipeline/recorded.ts";
import type { Services } from "../pipeline/services.ts";
import type { ConsentServices } from "./consent/choice.ts";
import { consentRoutes } from "./consent/routes.tsx";
import { refuseForgedPosts, signInPath } from "./forms.ts";
import { groupRoutes } from "./group-routes.tsx";
import { homeRoutes } from "./home.tsx";
import { inviteRoutes } from "./sign-in/invite.tsx";
import { signInRoutes } from "./sign-in/routes.tsx";
import { staticRoutes } from "./static.ts";
import { plainPage } from "./ui/layout.tsx";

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
  consent: Omit<ConsentServices, "services">,
  copilot: Copilot,
): Hono {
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
    .route("/", staticRoutes)
    .use(pageHeaders, noStore, refuseForgedPosts)
    .route("/", homeRoutes(services))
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
    .route("/console/:group", groupRoutes(services, copilot));
}
