import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const WINDOWS = process.platform === "win32";

/** wrangler refuses Node below 22.19, and Node 23 lacks type stripping in its early releases. */
function isNewEnough(version) {
  const [major, minor] = version.split(".").map(Number);
  return major >= 24 || (major === 22 && minor >= 19);
}

/** The running Node if it will do, else Node 24 from conda-forge, kept in the user's cache folder. */
export function findNode() {
  if (isNewEnough(process.versions.node)) return process.execPath;
  const prefix = join(cacheFolder(), "node-24");
  const finished = join(prefix, ".installed");
  if (!existsSync(finished)) {
    install(prefix);
    writeFileSync(finished, "");
  }
  return WINDOWS ? join(prefix, "node.exe") : join(prefix, "bin", "node");
}

function install(prefix) {
  const running = `Node ${process.versions.node} is too old`;
  if (spawnSync("micromamba", ["--version"]).status !== 0) {
    throw new Error(`${running}: install Node 24 from https://nodejs.org and run this again.`);
  }
  console.error(`${running}; fetching Node 24 into ${prefix}…`);
  rmSync(prefix, { recursive: true, force: true });
  const args = ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", "nodejs=24"];
  if (spawnSync("micromamba", args, { stdio: ["ignore", 2, 2] }).status !== 0) {
    throw new Error(`${running} and micromamba failed: install Node 24 from https://nodejs.org.`);
  }
}

export function cacheFolder() {
  const caches = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache");
  return join(caches, "hotel-tools-mcp");
}
