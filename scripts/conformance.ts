// `npm run conformance`: the official MCP suite. It sends no credential, so it runs on the demo's public endpoint.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "../src/cli/package-root.ts";
import { type LocalServer, startServer } from "./support/local-server.ts";

const SUITE = join(PACKAGE_ROOT, "node_modules", "@modelcontextprotocol", "conformance", "dist", "index.js");

/** The other scenarios need the suite's own fixture tools, or features that this server does not offer. */
const BOTH_ERAS = ["tools-list", "resources-list", "dns-rebinding-protection"];
const SCENARIOS = {
  "2025-11-25": [...BOTH_ERAS, "server-initialize", "ping"],
  "2026-07-28": [
    ...BOTH_ERAS,
    "server-stateless",
    "caching",
    "http-header-validation",
    "sep-2164-resource-not-found",
  ],
};

const NEEDS_FIXTURE = "needs one of the suite's fixture tools";
const NO_STREAMS = "subscriptions are refused, since idle streams hang Workers";
const NOT_APPLICABLE: Readonly<Record<string, string>> = {
  "sep-2575-server-rejects-undeclared-capability": NEEDS_FIXTURE,
  "sep-2575-missing-capability-http-400": NEEDS_FIXTURE,
  "sep-2575-http-server-no-independent-requests-on-stream": NEEDS_FIXTURE,
  "sep-2575-server-no-log-without-loglevel": NEEDS_FIXTURE,
  "sep-2575-server-sends-subscription-ack": NO_STREAMS,
  "sep-2575-server-tags-subscription-id": NO_STREAMS,
};

type Check = Readonly<{ id: string; status: string; errorMessage?: string }>;

async function checksOf({ url, state }: LocalServer, revision: string, scenario: string): Promise<Check[]> {
  const folder = join(state, "conformance", revision, scenario);
  const args = [
    "server",
    "--url",
    `${url}/public/coastal/mcp`,
    "--spec-version",
    revision,
    "--scenario",
    scenario,
  ];
  // It exits with 1 on any failed check. Which ones count is decided below.
  await promisify(execFile)(process.execPath, [SUITE, ...args, "--output-dir", folder]).catch(() => {});
  const runs = existsSync(folder) ? readdirSync(folder) : [];
  return runs.flatMap((run) => JSON.parse(readFileSync(join(folder, run, "checks.json"), "utf8")));
}

const server = await startServer({ vars: { RATE_LIMIT_PUBLIC: 1000 } });
try {
  for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      const checks = await checksOf(server, revision, scenario);
      const passed = checks.filter(({ status }) => status === "SUCCESS").length;
      const failed = checks.filter(({ status }) => status === "FAILURE");
      const passes = passed > 0 && failed.every(({ id }) => id in NOT_APPLICABLE);
      console.log(`${passes ? "PASS" : "FAIL"} ${revision} ${scenario}: ${passed} checks passed`);
      for (const { id, errorMessage } of failed) {
        console.log(
          `     ${id}: ${id in NOT_APPLICABLE ? `does not apply: ${NOT_APPLICABLE[id]}` : errorMessage}`,
        );
      }
      if (!passes) process.exitCode = 1;
    }
  }
} finally {
  await server.stop();
}
