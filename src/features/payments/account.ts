import { StripeAccount } from "../../connectors/stripe/index.ts";
import type { JobContext } from "../../engine/jobs/job.ts";
import { openSecret } from "../../engine/secrets.ts";
import type { Settings } from "../../kernel/settings.ts";
import { PaymentAccounts } from "./store/accounts.ts";

/** undefined for a hotel with no account. */
export async function stripeAt(
  propertyId: string,
  { services, database }: Pick<JobContext, "services" | "database">,
): Promise<{ stripe: StripeAccount; isLive: boolean } | undefined> {
  const account = await new PaymentAccounts(database).find(propertyId);
  if (account === undefined) return undefined;
  const credentials = JSON.parse(await openSecret(services.settings, database.groupId, account.credentials));
  return { stripe: new StripeAccount(credentials, account.baseUrl), isLive: account.isLive };
}

/** Where the hotel has Stripe send its events. Their signature is the secret. */
export function webhookUrlOf(
  { BASE_URL }: Pick<Settings, "BASE_URL">,
  groupId: string,
  propertyId: string,
): string {
  return `${BASE_URL}/hooks/stripe/${groupId}/${propertyId}`;
}
