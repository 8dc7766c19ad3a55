import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("each tool of the console is exported by a feature's file, where the isolation test finds it", () => {
  const declaring = globSync("src/**/*.{ts,tsx}")
    .map((path) => ({ path: path.replaceAll("\\", "/"), source: readFileSync(path, "utf8") }))
    .filter(({ source }) => source.includes('toolset: "console"'));
  expect(declaring.length).toBeGreaterThan(0);
  for (const { path, source } of declaring) {
    expect(path).toMatch(/^src\/features\/[^/]+\/tools\/[^/]+\.ts$/);
    const exported = source.match(/^export const \w+ = define(Read|Write)\(/gm) ?? [];
    expect(exported, path).toHaveLength(source.match(/toolset: "console"/g).length);
  }
});
