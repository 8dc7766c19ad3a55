// `npm run boundaries`: holds every import of src/ against the allow list.
import { globSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { parseSync } from "oxc-parser";
import allowed from "../../boundaries.json" with { type: "json" };
import { PACKAGE_ROOT } from "../../src/cli/package-root.ts";
import { brokenRule, type Import, opensAStore } from "./rules.ts";

const SOURCE = join(PACKAGE_ROOT, "src");

function importsOf(from: string, text: string): Import[] {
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
      isPackage: !name.startsWith("."),
      to: name.startsWith(".") ? posix.join(from, "..", name) : name,
    }))
    .filter(({ to }) => to !== "../package.json");
}

const files = globSync("**/*.{ts,tsx}", { cwd: SOURCE }).map((file) => file.replaceAll(sep, "/"));
const faults = files.flatMap((file) => {
  const text = readFileSync(join(SOURCE, file), "utf8");
  const broken = importsOf(file, text).flatMap((found) => {
    const rule = brokenRule(found, allowed);
    return rule === undefined ? [] : `src/${file} imports ${found.to}: ${rule}.`;
  });
  return opensAStore(file, text) ? [...broken, `src/${file} is no store, and reaches into one.`] : broken;
});
console.log(faults.join("\n") || `The imports of ${files.length} files keep to the boundaries.`);
process.exitCode = faults.length === 0 ? 0 : 1;
