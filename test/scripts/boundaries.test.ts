import { expect, test } from "vitest";
import allowed from "../../boundaries.json" with { type: "json" };
import { brokenRule, opensAStore } from "../../scripts/boundaries/rules.ts";

const isPackage = (name) => /^(zod|drizzle|cloudflare)/.test(name);
const TOOL = "features/credits/tools/issue-credit-request.ts";

test.each([
  ["features/spa/index.ts", "kernel/money.ts", "spa is not in boundaries.json"],
  ["utils/text.ts", "zod", "utils is not in boundaries.json"],
  ["engine/feature.ts", "features/hotels/index.ts", "does not let engine import hotels"],
  ["kernel/money.ts", "engine/feature.ts", "does not let kernel import engine"],
  ["mcp/routes.ts", "console/routes.tsx", "does not let mcp import console"],
  [TOOL, "features/finance/index.ts", "does not let credits import finance"],
  [TOOL, "features.ts", "does not let credits import features.ts"],
  [TOOL, "features/requests/filing.ts", "through its index.ts"],
  [TOOL, "drizzle-orm/d1", "only a store"],
  [TOOL, "engine/store/scope.ts", "only a store"],
  [TOOL, "engine/store/sql.ts", "only a store"],
  [TOOL, "cloudflare:workers", "handed its bindings"],
  ["engine/feature.ts", "cloudflare:workers", "handed its bindings"],
  [TOOL, "engine/store/scope", "whole name"],
  [TOOL, "engine/store/scope.js", "whole name"],
  ["features/credits/tools/store.ts", "drizzle-orm", "only a store"],
  [TOOL, "connectors/webhook.ts", "only plans"],
  [TOOL, "engine/ledger/store.ts", "only plans"],
  [TOOL, "wiring.ts", "does not let credits import wiring.ts"],
  ["helpers.ts", "wiring.ts", "helpers.ts is not in boundaries.json"],
])("%s may not import %s", (from, to, rule) => {
  expect(brokenRule({ from, to, isPackage: isPackage(to), isTypeOnly: false }, allowed)).toContain(rule);
});

test.each([
  [TOOL, "features/requests/index.ts", false],
  [TOOL, "engine/store/scope.ts", true],
  ["features/credits/store.ts", "drizzle-orm", false],
  ["wiring.ts", "features/notices/announce.ts", false],
])("%s may import %s", (from, to, isTypeOnly) => {
  expect(brokenRule({ from, to, isPackage: isPackage(to), isTypeOnly }, allowed)).toBeUndefined();
});

test("each part imports only those listed before it, so there are no circles", () => {
  const parts = Object.keys(allowed);
  for (const [place, part] of parts.entries()) {
    expect([...parts.slice(0, place), "features.ts"]).toEqual(expect.arrayContaining(allowed[part]));
  }
});

test.each(["class Mine extends Bookings {}", 'new Bookings(scope)["db"]'])(
  "only a store may write %s",
  (text) => {
    expect([opensAStore(TOOL, text), opensAStore("features/desk/store.ts", text)]).toEqual([true, false]);
  },
);
