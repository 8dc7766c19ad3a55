import { Hono } from "hono";
import type { ConsoleEnv, Pages, Section } from "../../../engine/pages/session.ts";
import { companySignInRoutes } from "./admin/company-sign-in.tsx";
import { invitationsRoutes } from "./admin/invitations.tsx";
import { keysRoutes } from "./admin/keys.tsx";
import { peopleRoutes } from "./admin/people.tsx";
import { signInCard } from "./admin/sign-in-card.tsx";
import { connectionsSection } from "./connect/section.tsx";
import { PASSKEY_SCRIPT } from "./sign-in/views.tsx";

export { SetUp } from "./connect/set-up.tsx";
export type { ConsentServices } from "./consent/choice.ts";
export { consentRoutes } from "./consent/routes.tsx";
export { inviteRoutes } from "./sign-in/invite.tsx";
export { signInRoutes } from "./sign-in/routes.tsx";

const adminSection: Section = {
  path: "/admin",
  rank: 60,
  links: [
    { label: "People", path: "/admin/people" },
    { label: "Invitations", path: "/admin/invitations" },
    { label: "Keys", path: "/admin/keys" },
  ],
  roles: ["admin"],
  routes: new Hono<ConsoleEnv>()
    .get("/", (c) => c.redirect(`${c.var.session.base}/admin/people`, 303))
    .route("/people", peopleRoutes)
    .route("/sign-in", companySignInRoutes)
    .route("/invitations", invitationsRoutes)
    .route("/keys", keysRoutes),
};

export const pages: Pages = {
  sections: [adminSection, connectionsSection],
  scripts: [PASSKEY_SCRIPT],
  parts: { settings: signInCard },
};
