import { Hono } from "hono";
import type { ConsoleEnv, Section } from "../../../engine/pages/session.ts";
import { logRoutes } from "./log.tsx";
import { reportRoutes } from "./report.tsx";

export const auditSection: Section = {
  path: "/audit",
  links: [
    { label: "Control report", path: "/audit" },
    { label: "Audit log", path: "/audit/log" },
  ],
  roles: ["auditor"],
  routes: new Hono<ConsoleEnv>().route("/", reportRoutes).route("/", logRoutes),
};
