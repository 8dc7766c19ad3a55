// `npm run check`. Every step runs even after a failure, so that one run shows all there is to fix.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { parseArgs, stripVTControlCharacters } from "node:util";
import { PACKAGE_ROOT } from "../src/cli/package-root.ts";

/** The coverage step runs the other projects of `npm test`. */
const TESTS = "npm test -- --project e2e";
/** Coverage cannot see into the servers of the e2e project. */
const COVERAGE = "npm run coverage -- --project unit --project worker";
const STEPS = [
  "npm run lint",
  "npm run types",
  "npm run boundaries",
  "npm run unused",
  "npm run generate -- --check",
  TESTS,
  "npm run vitest -- --project e2e --tagsFilter slow",
  COVERAGE,
  "npm run eval",
  "npm run conformance",
];

/** How vitest names a failed test, and how most tools begin a cause. */
const CAUSE = /^ ?FAIL .*|^\w*Error\b.*/gm;

/** Nothing if the step passes. Else its name and causes, to repeat at the end of a long log. */
async function failureOf(step: string): Promise<string[]> {
  console.log(`\n== ${step}`);
  const env = { ...process.env, SIMULATION: "long" };
  // Through a shell, because on Windows npm is a batch file.
  const child = spawn(step, { cwd: PACKAGE_ROOT, env, shell: true, stdio: ["inherit", "inherit", "pipe"] });
  let errors = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    process.stderr.write(text);
    errors += text;
  });
  const [status] = await once(child, "close");
  return status === 0 ? [] : [`FAILED: ${step}`, ...new Set(stripVTControlCharacters(errors).match(CAUSE))];
}

const { values } = parseArgs({ options: { "skip-tests": { type: "boolean" } } });
const steps = STEPS.filter((step) => !(values["skip-tests"] && step === TESTS));
const failures: string[] = [];
for (const step of steps) failures.push(...(await failureOf(step)));

console.log(failures.length === 0 ? `\nPassed: ${steps.join(", ")}` : `\n${failures.join("\n")}`);
process.exitCode = failures.length === 0 ? 0 : 1;
