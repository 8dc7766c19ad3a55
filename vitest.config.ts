import { existsSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { builtinModules } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { buildPolicyAssets } from "./src/cli/policy-folder.ts";
import { hideExpectedAborts } from "./test/support/worker/expected-noise.ts";

hideExpectedAborts();
// Tests stay on loopback, and these certificates would slow the start of every Node that they spawn.
delete process.env.NODE_EXTRA_CA_CERTS;
// workerd waits for the disk after every commit, so temporary databases go into memory where there is room.
if (freeBytesIn("/dev/shm") > 2e9) process.env.TMPDIR ??= "/dev/shm";

function freeBytesIn(folder) {
  if (!existsSync(folder)) return 0;
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

const assets = mkdtempSync(join(tmpdir(), "hotel-tools-assets-"));
process.once("exit", () => rmSync(assets, { recursive: true, force: true }));
await buildPolicyAssets({ policyDir: "test/fixtures/policy", fallbackDir: "policy", assetsDir: assets });

/** Packages of many files. Loaded one file at a time into workerd, they take most of a minute. */
const BUNDLED_FOR_WORKERD = [
  ...["zod", "fast-check", "yaml", "marked", "flexsearch", "@e965/xlsx", "oauth4webapi", "currency-codes"],
  ...[
    "drizzle-orm",
    "drizzle-orm/d1",
    "drizzle-orm/sqlite-core",
    "csv-parse",
    "csv-parse/sync",
    "csv-stringify/sync",
  ],
  ...["hono", "hono/jsx", "hono/jsx/jsx-runtime", "hono/jsx/jsx-dev-runtime", "hono/html", "hono/cors"],
  ...[
    "hono/cookie",
    "hono/utils/cookie",
    "hono/streaming",
    "@simplewebauthn/server",
    "@simplewebauthn/server/helpers",
  ],
  ...[
    "hono/body-limit",
    "stopword",
    "hono/secure-headers",
    "chardet",
    "fflate",
    "file-type",
    "get-stream",
    "stripe",
  ],
  ...["@cloudflare/workers-oauth-provider", "lru-cache", "uqr"],
  ...["mammoth", "unpdf", "unpdf/pdfjs", "turndown", "@mixmark-io/domino"],
  ...["agents", "agents/mcp/server", "@modelcontextprotocol/server", "@modelcontextprotocol/client"],
  ...[
    "@anthropic-ai/sdk/client",
    "@anthropic-ai/sdk/core/error",
    "@anthropic-ai/sdk/resources/messages/messages",
  ],
];

/** Cloudflare's plugin sends every module through Vite. workerd loads those bundles faster by itself. */
const loadBundlesDirectly = {
  name: "load-bundles-directly",
  config({ test }) {
    test.server.deps.inline = [/^(?!.*\/deps_ssr\/)/];
  },
};

/** A long file that starts last would keep one core waiting for it. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => /\/(simulation|isolation)\.\w+\.test\.ts$/.test(moduleId);
    const byProject = Map.groupBy(await super.sort(files), ({ project }) => project.name);
    return [...byProject.values()].flatMap((own) => own.toSorted((a, b) => isLong(b) - isLong(a)));
  }
}

export default defineConfig({
  test: {
    // These only end a test that hangs, and leave room for a slow machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Tests often wait on a server or the disk, so two cores have room for three.
    maxWorkers: 3,
    sequence: { sequencer: LongestFirst },
    silent: "passed-only",
    tags: [
      {
        name: "slow",
        description:
          "It takes over a second, or repeats a journey. `npm run check` runs it, and `npm test` does not.",
      },
    ],
    coverage: {
      provider: "istanbul",
      include: ["src/**/*.{ts,tsx}"],
      // The e2e project tests the CLI.
      exclude: ["src/cli/**"],
      reporter: ["text-summary", "json"],
      thresholds: { lines: 85 },
    },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.{worker,e2e}.test.ts"],
          isolate: false,
        },
      },
      {
        extends: true,
        plugins: [
          cloudflareTest({
            wrangler: { configPath: "wrangler.toml" },
            miniflare: {
              assets: { directory: assets },
              d1Databases: ["FIRST_RELEASE_DB"],
              bindings: {
                DEPLOYMENT: "local",
                OPERATOR_KEY: "operator-key-of-the-worker-tests-0123456789",
                CREDENTIALS_KEY: "c".repeat(64),
                // The tests all come from one address.
                RATE_LIMIT_OAUTH: "10000",
                SIMULATION: process.env.SIMULATION ?? "",
                SIMULATION_SEED: process.env.SIMULATION_SEED ?? "",
                TEST_MIGRATIONS: await readD1Migrations("migrations"),
              },
            },
          }),
          loadBundlesDirectly,
        ],
        test: {
          name: "worker",
          include: ["test/**/*.worker.test.ts"],
          setupFiles: ["test/support/worker/import-once.ts", "test/support/worker/migrate.ts"],
          // Loading the Worker costs seconds, so files share it and each test makes a group of its own.
          isolate: false,
          deps: {
            optimizer: {
              ssr: {
                enabled: true,
                include: BUNDLED_FOR_WORKERD,
                rolldownOptions: { external: [/^cloudflare:/, /^node:/, ...builtinModules] },
              },
            },
          },
        },
      },
      {
        extends: true,
        test: {
          name: "e2e",
          include: ["test/**/*.e2e.test.ts"],
          globalSetup: ["test/support/e2e/global-setup.ts"],
          // Files then share one loaded Playwright.
          isolate: false,
        },
      },
    ],
  },
});
