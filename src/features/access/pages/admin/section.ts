import { Hono } from "hono";
import type { ConsoleEnv, Section } from "../../../../engine/pages/session.ts";
import { hotelsRoutes } from "../../../hotels/pages/hotels.tsx";
import { settingsRoutes } from "../../../hotels/pages/settings.tsx";
import { invitationsRoutes } from "./invitations.tsx";
import { keysRoutes } from "./keys.tsx";
import { peopleRoutes } from "./people.tsx";

export const adminSection: Section = {
  path: "/admin",
  links: [
    { label: "People", path: "/admin/people" },
    { label: "Invitations", path: "/admin/invitations" },
    { label: "Keys", path: "/admin/keys" },
    { label: "Hotels", path: "/admin/hotels" },
    { label: "Settings", path: "/admin/settings" },
  ],
  roles: ["admin"],
  routes: new Hono<ConsoleEnv>()
    .get("/", (c) => c.redirect(`${c.var.session.base}/admin/people`, 303))
    .route("/people", peopleRoutes)
    .route("/invitations", invitationsRoutes)
    .route("/keys", keysRoutes)
    .route("/hotels", hotelsRoutes)
    .route("/settings", settingsRoutes),
};
