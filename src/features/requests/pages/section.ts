import { Hono } from "hono";
import type { ConsoleEnv, Section } from "../../../engine/pages/session.ts";
import { queueRoutes } from "./queues.tsx";
import { requestRoutes } from "./request.tsx";

export const requestsSection: Section = {
  path: "/requests",
  links: [
    { label: "Inbox", path: "/requests" },
    { label: "To post", path: "/requests/to-post" },
    { label: "Closed", path: "/requests/closed" },
  ],
  roles: ["manager", "front_desk", "finance"],
  routes: new Hono<ConsoleEnv>().route("/", queueRoutes).route("/", requestRoutes),
};
