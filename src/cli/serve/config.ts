import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { progress } from "../output.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { DEFAULT_STATE, type StateFolder, writePrivately } from "../state.ts";
import { toDevVars, type Variables } from "../variables.ts";
import { packagedConfig } from "../wrangler.ts";

const WRITTEN_BY_SERVE = "# Written by `hotel-tools serve`. Remove this line to keep your own changes.\n";

export function configPath(state: StateFolder): string {
  return join(state.worker, "wrangler.json");
}

export function writeConfig(state: StateFolder, variables: Variables): void {
  // `serve` fires the cron itself, so wrangler need not warn that it will not.
  const derived = { ...packagedConfig(state.assets), triggers: undefined };
  mkdirSync(state.worker, { recursive: true });
  mkdirSync(state.assets, { recursive: true });
  mkdirSync(state.data, { recursive: true, mode: 0o700 });
  writeFileSync(configPath(state), `${JSON.stringify(derived, null, 2)}\n`);
  writePrivately(join(state.worker, ".dev.vars"), toDevVars(variables));
}

/** Lets a plain `wrangler dev` in the checkout find the same data and keys. */
export function shareWithPlainWrangler(state: StateFolder, keys: Variables): void {
  if (state.root !== join(PACKAGE_ROOT, DEFAULT_STATE)) return;

  const link = join(PACKAGE_ROOT, ".wrangler", "state");
  const found = lstatSync(link, { throwIfNoEntry: false });
  if (found === undefined) {
    mkdirSync(dirname(link), { recursive: true });
    // Only Windows reads the type: a junction needs no administrator.
    symlinkSync(state.data, link, "junction");
  } else if (!found.isSymbolicLink() || !existsSync(link)) {
    progress(`A plain "wrangler dev" will not see this server's data until you remove ${link}.`);
  }

  const devVars = join(PACKAGE_ROOT, ".dev.vars");
  if (existsSync(devVars) && !readFileSync(devVars, "utf8").startsWith(WRITTEN_BY_SERVE)) return;
  writePrivately(devVars, WRITTEN_BY_SERVE + toDevVars({ DEPLOYMENT: "local", ...keys }));
}
