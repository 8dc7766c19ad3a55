import { defineRead } from "../../../engine/tools/define.ts";
import { list, nullable, record, staff, text } from "../../../engine/tools/shapes.ts";
import { ChartOfAccounts } from "../store/feeds.ts";

const accountView = record({
  code: staff(text),
  name: staff(text),
  type: staff(text),
  purpose: staff(nullable(text)),
});

/** An MCP resource: a tool with no arguments, whose name is its address. */
export const chartOfAccounts = defineRead({
  name: "hotel-tools://chart-of-accounts",
  title: "Chart of accounts",
  description: "The accounts that a journal may use.",
  toolset: "finance",
  permission: "finance:read",
  refusals: [],
  input: {},
  output: { accounts: staff(list(accountView)) },
  example: {},

  run: async (_input, { scope }) => ({ output: { accounts: await new ChartOfAccounts(scope).all() } }),
});
