import { Hono } from "hono";
import type { ConsoleEnv, Pages, Section } from "../../../engine/pages/session.ts";
import { bookingRoutes } from "./booking.tsx";
import { guestLinkRoutes } from "./guest-links.tsx";
import { searchRoutes } from "./search.tsx";
import { todayPage } from "./today.tsx";

const bookingsSection: Section = {
  path: "/bookings",
  rank: 30,
  links: [{ label: "Bookings", path: "/bookings" }],
  roles: ["manager", "front_desk"],
  routes: new Hono<ConsoleEnv>()
    .route("/", searchRoutes)
    .route("/", bookingRoutes)
    .route("/", guestLinkRoutes),
};

const todaySection: Section = {
  path: "/today",
  rank: 5,
  links: [{ label: "Today", path: "/today" }],
  roles: ["manager", "front_desk"],
  homeOf: "front_desk",
  routes: new Hono<ConsoleEnv>().get("/", todayPage),
};

export const pages: Pages = { sections: [todaySection, bookingsSection] };
