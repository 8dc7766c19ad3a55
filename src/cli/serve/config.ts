import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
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
export function shareWithPlainWrangler(
  state: StateFolder,
  keys: Variables,
  checkout: string = PACKAGE_ROOT,
): void {
  if (state.root !== join(checkout, DEFAULT_STATE)) return;

  linkData(join(checkout, ".wrangler", "state"), state.data);

  const devVars = join(checkout, ".dev.vars");
  if (existsSync(devVars) && !readFileSync(devVars, "utf8").startsWith(WRITTEN_BY_SERVE)) return;
  writePrivately(devVars, WRITTEN_BY_SERVE + toDevVars({ DEPLOYMENT: "local", ...keys }));
}

function linkData(link: string, data: string): void {
  const found = lstatSync(link, { throwIfNoEntry: false });
  const target = found?.isSymbolicLink() ? resolve(dirname(link), readlinkSync(link)) : undefined;
  if (target === data) return;
  // A checkout that was moved or copied brings along a link to the data at its old place.
  if (target?.endsWith(join(sep, DEFAULT_STATE, basename(data)))) {
    unlinkSync(link);
  } else if (found !== undefined) {
    progress(`A plain "wrangler dev" will not see this server's data until you remove ${link}.`);
    return;
  }
  mkdirSync(dirname(link), { recursive: true });
  // Only Windows reads the type: a junction needs no administrator.
  symlinkSync(data, link, "junction");
}
