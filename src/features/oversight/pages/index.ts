import { Hono } from "hono";
import type { ConsoleEnv, Pages, Section } from "../../../engine/pages/session.ts";
import { databaseSizeNotice } from "./database-size.tsx";
import { logRoutes } from "./log.tsx";
import { reportRoutes } from "./report.tsx";

const auditSection: Section = {
  path: "/audit",
  rank: 50,
  links: [
    { label: "Control report", path: "/audit" },
    { label: "Audit log", path: "/audit/log" },
  ],
  roles: ["auditor"],
  routes: new Hono<ConsoleEnv>().route("/", reportRoutes).route("/", logRoutes),
};

export const pages: Pages = { sections: [auditSection], parts: { "admin home": databaseSizeNotice } };
