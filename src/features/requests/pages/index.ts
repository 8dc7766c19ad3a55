import { Hono } from "hono";
import type { ConsoleEnv, Pages, Section } from "../../../engine/pages/session.ts";
import { PLACE_SCRIPT } from "./place.ts";
import { queueRoutes } from "./queues.tsx";
import { requestRoutes } from "./request.tsx";

export { FixDetails } from "./details.tsx";
export { decide } from "./request.tsx";
export { RequestTable } from "./table.tsx";

const requestsSection: Section = {
  path: "/requests",
  rank: 10,
  links: [
    { label: "Inbox", path: "/requests" },
    { label: "To post", path: "/requests/to-post" },
    { label: "Closed", path: "/requests/closed" },
  ],
  roles: ["manager", "front_desk", "finance"],
  homeOf: "manager",
  routes: new Hono<ConsoleEnv>().route("/", queueRoutes).route("/", requestRoutes),
};

export const pages: Pages = { sections: [requestsSection], scripts: [PLACE_SCRIPT] };
