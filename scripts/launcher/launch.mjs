// The launcher is plain JavaScript with no dependencies: it runs on an old Node, before any install.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cacheFolder, findNode } from "./node.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const STRIP_TYPES = new URL("strip-types.mjs", import.meta.url).href;
const LIFELINE = new URL("lifeline.mjs", import.meta.url).href;
const PARENT = process.ppid;
const PARENT_CHECK_MS = 250;

/** Runs a project file or a package's program on a new enough Node, with the dependencies in place. */
export function launch(target, args) {
  try {
    const node = findNode();
    const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH ?? ""}` };
    // Keeps stripped types and compiled code between runs, which nearly halves a command's start.
    env.NODE_COMPILE_CACHE ??= join(cacheFolder(), "compiled");
    installIfNeeded(env);
    const flags = ["--disable-warning=ExperimentalWarning"];
    if (/[\\/]node_modules[\\/]/.test(ROOT)) flags.push("--import", STRIP_TYPES);
    const stdio = ["inherit", "inherit", "inherit"];
    if (target.endsWith(".ts")) {
      flags.push("--import", LIFELINE);
      stdio.push("ipc");
    }
    follow(spawn(node, [...flags, locate(target), ...args], { env, stdio }));
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}

function follow(child) {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
  if (/hotel-tools|launch\.mjs/.test(process.env.npm_lifecycle_script ?? "")) endWithParent(child);
}

/** npm passes a signal only to the shell between it and us, and some shells die without passing it on. */
function endWithParent(child) {
  const watch = setInterval(() => {
    if (process.ppid === PARENT) return;
    clearInterval(watch);
    child.kill();
  }, PARENT_CHECK_MS);
}

function locate(target) {
  if (target.endsWith(".ts")) return join(ROOT, target);
  const folder = join(ROOT, "node_modules", target);
  const { bin } = readManifest(folder);
  return join(folder, typeof bin === "string" ? bin : Object.values(bin)[0]);
}

function installIfNeeded(env) {
  // An installed package has no lockfile: its dependencies came with it.
  if (!existsSync(join(ROOT, "package-lock.json"))) return;
  const { dependencies, devDependencies } = readManifest(ROOT);
  const wanted = Object.entries({ ...dependencies, ...devDependencies });
  if (
    wanted.every(([name, version]) => readManifest(join(ROOT, "node_modules", name))?.version === version)
  ) {
    return;
  }
  console.error("Installing dependencies…");
  // npm's output goes to stderr, so that a command's own stdout stays clean.
  const options = { cwd: ROOT, env, shell: true, stdio: ["ignore", 2, 2] };
  if (spawnSync("npm ci --include=dev --ignore-scripts --loglevel=error", options).status !== 0) {
    throw new Error("`npm ci` failed. Fix the cause above and run this again.");
  }
}

function readManifest(folder) {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null;
}
