// `npm run check`. Every step runs even after a failure, so that one run shows all there is to fix.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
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

function passes(step: string): boolean {
  console.log(`\n== ${step}`);
  const env = { ...process.env, SIMULATION: "long" };
  // Through a shell, because on Windows npm is a batch file.
  return spawnSync(step, { cwd: PACKAGE_ROOT, env, shell: true, stdio: "inherit" }).status === 0;
}

const { values } = parseArgs({ options: { "skip-tests": { type: "boolean" } } });
const steps = STEPS.filter((step) => !(values["skip-tests"] && step === TESTS));
const failed = steps.filter((step) => !passes(step));

console.log(failed.length === 0 ? `\nPassed: ${steps.join(", ")}` : `\nFAILED: ${failed.join(", ")}`);
process.exitCode = failed.length === 0 ? 0 : 1;
