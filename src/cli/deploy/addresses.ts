// A Worker's addresses are checked before anything is made, since wrangler would not ask.
import { Failure } from "../failure.ts";
import { progress } from "../output.ts";
import { type Deployment, ownDomainsOf } from "./deployment.ts";
import { type AccountLookups, hasAddress } from "./lookups.ts";

export async function requireSubdomain(lookups: AccountLookups): Promise<void> {
  if (await lookups.hasSubdomain()) return;
  throw new Failure(
    "conflict",
    `This account has no workers.dev subdomain yet. Choose one at https://dash.cloudflare.com/${lookups.id}/workers/onboarding and run this again.`,
  );
}

/** With no terminal, wrangler replaces a hostname's DNS record, or takes it from another Worker. */
export async function requireFreeDomains(
  wanted: Deployment,
  attached: readonly string[],
  mayTake: readonly string[],
): Promise<void> {
  const domains = ownDomainsOf(wanted);
  const allowed = [...attached, ...mayTake.map((hostname) => hostname.toLowerCase())];
  for (const domain of domains) {
    if (allowed.includes(domain) || !(await hasAddress(domain))) continue;
    throw new Failure(
      "conflict",
      `${domain} is already in use, and deploying there would take down what it serves. Nothing was changed. Choose an unused name, or give --take-hostname ${domain} to replace it.`,
    );
  }
  for (const domain of attached)
    if (!domains.includes(domain)) progress(`${domain} is no longer an address of this deployment.`);
}
