// `npm run boundaries`: holds every import of src/ against the allow list.
import { globSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { parseSync } from "oxc-parser";
import allowed from "../../boundaries.json" with { type: "json" };
import { PACKAGE_ROOT } from "../../src/cli/package-root.ts";
import { brokenRule, type Import } from "./rules.ts";

const SOURCE = join(PACKAGE_ROOT, "src");

function importsOf(from: string): Import[] {
  const text = readFileSync(join(SOURCE, from), "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(from, text).module;
  const named = [
    ...staticImports.map(({ moduleRequest, entries }) => ({
      name: moduleRequest.value,
      isTypeOnly: entries.length > 0 && entries.every(({ isType }) => isType),
    })),
    ...staticExports
      .flatMap(({ entries }) => entries)
      .flatMap(({ moduleRequest, isType }) =>
        moduleRequest ? { name: moduleRequest.value, isTypeOnly: isType } : [],
      ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => ({
      name: text.slice(start + 1, end - 1),
      isTypeOnly: false,
    })),
  ];
  return named
    .map(({ name, isTypeOnly }) => ({
      from,
      isTypeOnly,
      to: name.startsWith(".") ? posix.join(from, "..", name) : name,
    }))
    .filter(({ to }) => to !== "../package.json");
}

const files = globSync("**/*.{ts,tsx}", { cwd: SOURCE }).map((file) => file.replaceAll(sep, "/"));
const faults = files.flatMap(importsOf).flatMap((found) => {
  const rule = brokenRule(found, allowed);
  return rule === undefined ? [] : `src/${found.from} imports ${found.to}: ${rule}.`;
});
console.log(faults.join("\n") || `The imports of ${files.length} files keep to the boundaries.`);
process.exitCode = faults.length === 0 ? 0 : 1;
