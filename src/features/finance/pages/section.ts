import { Hono } from "hono";
import { resetDemo } from "../../../demo/load/finance.ts";
import { csvDownload } from "../../../engine/pages/download.ts";
import { redirectSaying } from "../../../engine/pages/forms.ts";
import {
  type ConsoleContext,
  type ConsoleEnv,
  type Section,
  useTool,
} from "../../../engine/pages/session.ts";
import { MAX_PAGE_SIZE } from "../../../kernel/paging.ts";
import { chatRoutes } from "../../copilot/pages/chat.tsx";
import { LEDGER_COLUMNS, listLedgerLines } from "../tools/list-fixes-to-post.ts";
import { checkRoutes } from "./check.tsx";
import { dashboardPage } from "./dashboard.tsx";

export const financeSection: Section = {
  path: "/finance",
  links: [{ label: "Morning checks", path: "/finance" }],
  roles: ["finance", "manager"],
  homeOf: "finance",
  routes: new Hono<ConsoleEnv>()
    .get("/", dashboardPage)
    .get("/to-post.csv", ledgerFile)
    .post("/reset-demo", async (c) => {
      const { services, caller, base } = c.var.session;
      await resetDemo(services, caller);
      return redirectSaying(
        c,
        `${base}/finance`,
        "The demo's four problems are back. The audit log is kept.",
      );
    })
    .route("/copilot", chatRoutes)
    .route("/checks/:property/:check", checkRoutes),
};

async function ledgerFile(c: ConsoleContext): Promise<Response> {
  const lines: object[] = [];
  let cursor: string | null = null;
  do {
    const paging: object = { limit: MAX_PAGE_SIZE, ...(cursor && { cursor }) };
    const page = await useTool(c.var.session, listLedgerLines, paging);
    lines.push(...page.lines);
    cursor = page.next_cursor;
  } while (cursor !== null);
  return csvDownload(c, "to-post", lines, [...LEDGER_COLUMNS, "currency"]);
}
