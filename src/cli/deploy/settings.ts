import { isLoopback } from "../../kernel/addresses.ts";
import { SETTING_NAMES } from "../../kernel/settings.ts";
import { Failure } from "../failure.ts";
import { requireValid, type Variables } from "../variables.ts";

const SECRETS = ["ANTHROPIC_API_KEY", "SHIELD_API_KEY"];
const ADDRESSES = ["PUBLIC_URL", "ALLOWED_ORIGINS", "SHIELD_BASE_URL", "COPILOT_BASE_URL"];

const SET_BY_DEPLOY: Readonly<Record<string, string>> = {
  DEPLOYMENT: "follows --demo, and local would open the demo's one-click sign-in beside real data",
  BASE_URL: "follows --url",
  OPERATOR_KEY: "is made here, or taken from HOTEL_TOOLS_OPERATOR_KEY",
  AUDIT_SIGNING_KEY: "is made here, and is never kept outside Cloudflare",
  CREDENTIALS_KEY: "is made here once, and another would not open the stored credentials",
};

export function splitSecrets(given: Variables): { plain: Variables; secrets: Variables } {
  const reserved = Object.keys(given).find((name) => name in SET_BY_DEPLOY);
  if (reserved !== undefined) throw unsafe(`${reserved} ${SET_BY_DEPLOY[reserved]}`);
  const { plain = [], secrets = [] } = Object.groupBy(Object.entries(given), ([name]) =>
    SECRETS.includes(name) ? "secrets" : "plain",
  );
  return { plain: Object.fromEntries(plain), secrets: Object.fromEntries(secrets) };
}

/** Those of a running Worker's variables that a plain `--var` could have set. */
export function plainSettings(live: Variables): Variables {
  const isPlain = (name: string): boolean =>
    SETTING_NAMES.includes(name) && !(name in SET_BY_DEPLOY) && !SECRETS.includes(name);
  return Object.fromEntries(Object.entries(live).filter(([name]) => isPlain(name)));
}

/** Takes all that the Worker will see. Refuses what would stop it, or is fit only for a laptop. */
export function requireSafe(variables: Variables): void {
  requireValid(variables);
  for (const name of ADDRESSES) requirePublic(name, variables[name] ?? "");
  const { DEPLOYMENT, ANTHROPIC_API_KEY, COPILOT_MODE, COPILOT_MESSAGES_PER_DAY } = variables;
  if (DEPLOYMENT === "demo" && ANTHROPIC_API_KEY && COPILOT_MODE !== "demo" && !COPILOT_MESSAGES_PER_DAY) {
    throw unsafe(
      "anyone can sign in to a demo and spend ANTHROPIC_API_KEY, so choose COPILOT_MESSAGES_PER_DAY",
    );
  }
}

export function requirePublic(name: string, addresses: string): void {
  const urls = addresses.split(",").flatMap((address) => URL.parse(address.trim()) ?? []);
  if (urls.some((url) => url.protocol !== "https:" || isLoopback(url))) {
    throw unsafe(`${name} must be a public https address`);
  }
}

function unsafe(problem: string): Failure {
  return new Failure("invalid", `Unsafe in production: ${problem}.`);
}
