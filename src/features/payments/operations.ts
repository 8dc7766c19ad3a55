import { z } from "zod";
import { ServiceFailure } from "../../connectors/failure.ts";
import { takesCurrency } from "../../connectors/stripe/amounts.ts";
import { isLiveKey, KeyRefused, StripeAccount } from "../../connectors/stripe/index.ts";
import {
  ADMINS,
  defineOperation,
  type OperationContext,
  perform,
  type Requester,
} from "../../engine/pipeline/operation.ts";
import { sealSecret } from "../../engine/secrets.ts";
import type { Change } from "../../engine/store/database.ts";
import { connectionField } from "../../kernel/fields.ts";
import { conflict, denied, invalid, notFound, unavailable } from "../../kernel/refusal.ts";
import { say } from "../../kernel/sentence.ts";
import { hotelsOf } from "../hotels/index.ts";
import { checkAddress } from "../notices/index.ts";
import { webhookUrlOf } from "./account.ts";
import { type PaymentAccount, PaymentAccounts } from "./store/accounts.ts";

export interface PaymentStatus {
  readonly property: string;
  readonly mode: "live" | "test";
  readonly base_url: string | null;
  readonly connected_at: string;
  readonly webhook_url: string;
}

const connecting = {
  property: z.string(),
  credentials: z.strictObject({ secret_key: connectionField, webhook_secret: connectionField }),
  base_url: connectionField.optional(),
};
type Connecting = z.output<z.ZodObject<typeof connecting>>;

const prepare = defineOperation({
  name: "payments.try",
  who: ADMINS,
  input: connecting,
  run: async (input, context) => ({
    result: { credentials: input.credentials, baseUrl: await checkConnecting(input, context) },
  }),
});

const save = defineOperation({
  name: "payments.connect",
  who: ADMINS,
  input: connecting,
  async run(input, context) {
    const { services, database, now, note } = context;
    const account: PaymentAccount = {
      groupId: database.groupId,
      propertyId: input.property,
      baseUrl: await checkConnecting(input, context),
      credentials: await sealSecret(services.settings, database.groupId, JSON.stringify(input.credentials)),
      isLive: isLiveKey(input.credentials.secret_key),
      connectedAt: now,
    };
    const accounts = new PaymentAccounts(database);
    const before = await accounts.find(input.property);
    // A leaked key must be replaceable at any moment, but another mode cannot see the sessions of this one.
    const isMove =
      before !== undefined && (before.isLive !== account.isLive || before.baseUrl !== account.baseUrl);
    const guards = isMove ? [await requireNobodyPaying(input.property, context)] : [];
    const result = paymentStatusOf(account, context);
    note({ detail: `stripe, ${result.mode} mode` });
    return { result, changes: [...guards, ...accounts.save(account)] };
  },
});

/** The key is tried between two operations, because a plan never calls outside. */
export async function connectStripe(requester: Requester, args: object): Promise<PaymentStatus> {
  const { credentials, baseUrl } = await perform({ ...requester, sendKey: undefined }, prepare, args);
  await new StripeAccount(credentials, baseUrl).check().catch((error) => {
    if (!(error instanceof ServiceFailure)) throw error;
    throw error.isFinal || error instanceof KeyRefused
      ? invalid`It was not connected: check the secret key. ${error.message}`
      : unavailable`It was not connected. ${error.message}`;
  });
  return perform(requester, save, args);
}

export const listPaymentAccounts = defineOperation({
  name: "payments.status",
  who: ADMINS,
  route: "GET /payments",
  input: {},
  async run(_, context) {
    const accounts = await new PaymentAccounts(context.database).all();
    return { result: { hotels: accounts.map((account) => paymentStatusOf(account, context)) } };
  },
});

export const disconnectStripe = defineOperation({
  name: "payments.disconnect",
  who: ADMINS,
  route: "DELETE /payments/:property",
  input: { property: z.string() },
  async run({ property }, context) {
    const accounts = new PaymentAccounts(context.database);
    if ((await accounts.find(property)) === undefined)
      throw notFound`No hotel ${property} of this group is connected to Stripe.`;
    context.note({ property });
    return {
      result: { property },
      changes: [await requireNobodyPaying(property, context), ...accounts.remove(property)],
    };
  },
});

/** Money that arrived with no account to ask would confirm nothing. */
async function requireNobodyPaying(property: string, { database, now }: OperationContext): Promise<Change> {
  const accounts = new PaymentAccounts(database);
  const until = await accounts.payingUntil(property, now);
  if (until !== undefined)
    throw conflict`A guest is paying at ${property} now. Try again once they have paid, or after ${until}.`;
  return accounts.nobodyPaying(property, now);
}

/** Gives the address to call, which is null for Stripe's own. */
async function checkConnecting(
  { property, credentials, base_url }: Connecting,
  { services: { settings }, database, note }: OperationContext,
): Promise<string | null> {
  if (settings.DEPLOYMENT === "demo") throw denied`A demo deployment takes no payments.`;
  checkCredentials(credentials);
  const hotel = await hotelsOf(database).find(property);
  if (hotel === undefined) throw notFound`There is no hotel ${property} in this group.`;
  note({ property });
  if (!takesCurrency(hotel.currency))
    throw conflict`${property} is in ${hotel.currency}, which cannot be charged through Stripe here.`;
  return base_url === undefined ? null : new URL(checkAddress(base_url, settings)).origin;
}

function checkCredentials({ secret_key, webhook_secret }: Connecting["credentials"]): void {
  if (!/^[sr]k_(live|test)_[!-~]+$/.test(secret_key)) {
    const mistake = secret_key.startsWith("pk_")
      ? say`That is the publishable key.`
      : say`That is not a Stripe secret key.`;
    throw invalid`${mistake} Enter the secret key, which starts with sk_, or a restricted key, which starts with rk_.`;
  }
  if (!/^whsec_[!-~]+$/.test(webhook_secret))
    throw invalid`That is not the webhook's signing secret. Stripe shows it on the webhook's page, and it starts with whsec_.`;
}

function paymentStatusOf(account: PaymentAccount, { services }: OperationContext): PaymentStatus {
  return {
    property: account.propertyId,
    mode: account.isLive ? "live" : "test",
    base_url: account.baseUrl,
    connected_at: account.connectedAt,
    webhook_url: webhookUrlOf(services.settings, account.groupId, account.propertyId),
  };
}
