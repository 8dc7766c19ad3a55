// Writes the files that derive from the code. With --check it only says which are out of date.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { CATALOGUE } from "../src/features.ts";
import { commandReference } from "./generate/commands.ts";
import { guardModel } from "./generate/guard-model.ts";
import { migrationsAreCurrent } from "./generate/migrations.ts";
import { roleTable, toolReference, transitionTable } from "./generate/reference.ts";
import { settingsReference } from "./generate/settings.ts";

const ROLE_TABLE = /(?<=<!-- role table -->\n)[\s\S]*(?=<!-- end of role table -->)/;

const TRANSITION_TABLE = /(?<=<!-- transition table -->\n)[\s\S]*(?=<!-- end of transition table -->)/;

function read(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : "";
}

const generated: Record<string, string> = {
  "docs/reference/tools.md": toolReference(CATALOGUE.tools),
  "docs/reference/commands.md": commandReference(),
  "docs/reference/settings.md": settingsReference(),
  "docs/reference/requests.md": read("docs/reference/requests.md").replace(
    TRANSITION_TABLE,
    transitionTable(),
  ),
  "src/engine/guard/model/weights.ts": guardModel(),
  "README.md": read("README.md").replace(ROLE_TABLE, roleTable(CATALOGUE.tools)),
};

const outdated = Object.entries(generated).filter(([path, content]) => read(path) !== content);

if (process.argv.includes("--check")) {
  const problems = outdated.map(([path]) => `${path} is out of date: run "npm run generate".`);
  if (!migrationsAreCurrent())
    problems.push('The schema has changed: run "npm run migration -- --name WHAT".');
  console.log(problems.join("\n") || "Generated files are up to date.");
  process.exitCode = problems.length > 0 ? 1 : 0;
} else {
  for (const [path, content] of outdated) {
    writeFileSync(path, content);
    console.log(`Wrote ${path}`);
  }
}
