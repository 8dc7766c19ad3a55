import { Hono } from "hono";
import type { ConsoleEnv, Pages, Section } from "../../../engine/pages/session.ts";
import { bookingRoutes } from "./booking.tsx";
import { guestLinkRoutes } from "./guest-links.tsx";
import { searchRoutes } from "./search.tsx";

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

export const pages: Pages = { sections: [bookingsSection] };
