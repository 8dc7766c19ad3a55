import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer } from "../../../scripts/support/local-server.ts";
import { writeConfig } from "../../../src/cli/serve/config.ts";
import { migrate } from "../../../src/cli/serve/wrangler.ts";
import { stateFolder } from "../../../src/cli/state.ts";

/** What a test makes the shared server log on purpose. */
const PROVOKED = [
  /delivery_failed.*The address (did not answer|answered HTTP (307|500))/s,
  /pms_sync_failed/,
];

/** One real server, with the demo, for every e2e file, and an empty database for any other server to copy. */
export default async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), "hotel-tools-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const [empty, shared] = ["empty", "shared"].map((name) => stateFolder(join(folder, name)));
  writeConfig(empty, {});
  await migrate(empty, new AbortController().signal);
  project.provide("migratedData", empty.data);

  cpSync(empty.data, shared.data, { recursive: true });
  let log = "";
  const server = await startServer({ state: shared.root, log: (text) => (log += text) });
  const { url, operatorKey, keys, state } = server;
  project.provide("server", { url, operatorKey, keys, state });
  return async () => {
    await server.stop();
    showUnprovoked(log);
  };
}

function showUnprovoked(log) {
  const entries = log.split(/^(?=\S)/m);
  process.stderr.write(entries.filter((entry) => !PROVOKED.some((sign) => sign.test(entry))).join(""));
}
