import { Hono } from "hono";
import type { ConsoleEnv, Pages, Section } from "../../../engine/pages/session.ts";
import { approvedRoutes } from "./approved.tsx";
import { chainRoutes, GO_ON_SCRIPT } from "./chain.tsx";
import { databaseSizeNotice } from "./database-size.tsx";
import { logRoutes } from "./log.tsx";
import { reportRoutes } from "./report.tsx";
import { streamCard, streamSection } from "./stream.tsx";

const auditSection: Section = {
  path: "/audit",
  rank: 50,
  links: [
    { label: "Control report", path: "/audit" },
    { label: "Audit log", path: "/audit/log" },
  ],
  roles: ["auditor"],
  routes: new Hono<ConsoleEnv>()
    .route("/", reportRoutes)
    .route("/", logRoutes)
    .route("/", chainRoutes)
    .route("/", approvedRoutes),
};

export const pages: Pages = {
  sections: [auditSection, streamSection],
  parts: { settings: streamCard, "admin home": databaseSizeNotice },
  scripts: [GO_ON_SCRIPT],
};
