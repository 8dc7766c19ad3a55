// `npm run try-package`: installs the package as a user would, from `npm pack` and from the last commit's git URL,
// and uses it in an empty folder. It needs the npm registry, so it is no part of `npm test`.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../package.json" with { type: "json" };
import { PACKAGE_ROOT } from "../src/cli/package-root.ts";
import { KEY_HOLDERS } from "../src/demo/groups.ts";
import { connect } from "./support/assistant.ts";
import { signInToDemoAs } from "./support/demo-console.ts";
import { startServer } from "./support/local-server.ts";

function npm(command: string, cwd: string): string {
  return execSync(`npm ${command} --loglevel=error`, { cwd, encoding: "utf8" }).trim();
}

async function tryInstalling(source: string, folder: string): Promise<void> {
  mkdirSync(join(folder, "policy", "coastal"), { recursive: true });
  writeFileSync(join(folder, "policy", "coastal", "llamas.md"), "# Llamas\n\nLlamas stay free of charge.\n");
  writeFileSync(join(folder, "package.json"), "{}");
  npm(`install "${source}"`, folder);
  const installed = join(folder, "node_modules", manifest.name);
  const program = { bin: join(installed, manifest.bin["hotel-tools"]), cwd: folder };
  const server = await startServer({ program, state: ".hotel-tools" });
  try {
    const manager = await connect({ url: server.url, key: server.keys.manager ?? "" });
    const answer = await manager.call("search_policy", { question: "llamas", property: "beach-resort" });
    await manager.close();
    assert.match(JSON.stringify(answer), /Llamas stay free/);
    const person = await signInToDemoAs(server.url, KEY_HOLDERS.finance.name);
    assert.match(await (await person.get("finance")).text(), /Cape Harbour Hotel/);
    assert.ok(existsSync(join(folder, ".hotel-tools", "data")));
    for (const name of [".hotel-tools", ".wrangler"]) assert.ok(!existsSync(join(installed, name)));
  } finally {
    await server.stop();
  }
  console.log(`PASS ${source}`);
}

const scratch = mkdtempSync(join(tmpdir(), "hotel-tools-package-"));
try {
  const packed = npm(`pack --pack-destination "${scratch}"`, PACKAGE_ROOT);
  await tryInstalling(join(scratch, packed), join(scratch, "from pack"));
  await tryInstalling(`git+${pathToFileURL(PACKAGE_ROOT)}`, join(scratch, "from git"));
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
