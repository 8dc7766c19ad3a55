import { Hono } from "hono";
import { csvDownload } from "../../../engine/pages/download.ts";
import {
  type ConsoleContext,
  type ConsoleEnv,
  type Pages,
  type Section,
  useTool,
} from "../../../engine/pages/session.ts";
import { MAX_PAGE_SIZE } from "../../../kernel/paging.ts";
import { listFixesToPost, TO_POST_COLUMNS } from "../tools/list-fixes-to-post.ts";
import { checkRoutes } from "./check.tsx";
import { dashboardPage } from "./dashboard.tsx";
import { journalSection, writeJournalLink } from "./journal.tsx";

export { OpenEarlierNote } from "./earlier.tsx";
export { ApproveOrReject, FixCard } from "./fix-card.tsx";
export { checkPath } from "./status.tsx";

const financeSection: Section = {
  path: "/finance",
  rank: 20,
  links: [{ label: "Morning checks", path: "/finance" }],
  roles: ["finance", "manager"],
  homeOf: "finance",
  routes: new Hono<ConsoleEnv>()
    .get("/", dashboardPage)
    .get("/to-post.csv", toPostFile)
    .route("/checks/:property/:check", checkRoutes),
};

export const pages: Pages = {
  sections: [financeSection, journalSection],
  parts: { "morning checks": writeJournalLink },
};

async function toPostFile(c: ConsoleContext): Promise<Response> {
  const lines: object[] = [];
  let cursor: string | null = null;
  do {
    const paging: object = { limit: MAX_PAGE_SIZE, ...(cursor && { cursor }) };
    const page = await useTool(c.var.session, listFixesToPost, paging);
    lines.push(...page.lines);
    cursor = page.next_cursor;
  } while (cursor !== null);
  return csvDownload(c, "to-post", lines, TO_POST_COLUMNS);
}
