import { z } from "zod";
import { requireSafeIssuer } from "../../../connectors/oidc-discovery.ts";
import {
  ADMINS,
  defineOperation,
  OPERATOR,
  type OperationContext,
  type Requester,
} from "../../../engine/pipeline/operation.ts";
import type { Change } from "../../../engine/store/database.ts";
import { conflict, notFound } from "../../../kernel/refusal.ts";
import { say } from "../../../kernel/sentence.ts";
import { Notices } from "../../notices/index.ts";
import { callbackPath, reachOf, withHostName } from "../sign-in/addresses.ts";
import { COMPANY_SIGN_IN_PATH } from "../sign-in/provider-trial.ts";
import { type IdentityProvider, SignInMethods } from "../store/sign-in-methods.ts";

/** Never holds the client secret. */
export interface IdentityProviderSummary {
  readonly issuer: string;
  readonly client_id: string;
  /** To register at the provider. */
  readonly redirect_uri: string;
}

export const providerFields = {
  issuer: z.string().trim().max(500),
  client_id: z.string().trim().min(1).max(500),
  client_secret: z.string().min(1).max(2000),
};

/** null when the group has none. */
export const showIdentityProvider = defineOperation({
  name: "oidc.show",
  who: ADMINS,
  route: "GET /oidc",
  input: {},
  async run(_, context) {
    const provider = await new SignInMethods(context.database).provider();
    return { result: { provider: provider ? summarise(context, provider) : null } };
  },
});

export const setIdentityProvider = defineOperation({
  name: "oidc.set",
  who: OPERATOR,
  whyNot: say`Only the operator sets a provider without trying it. An admin sets it up under Settings.`,
  route: "PUT /oidc",
  input: providerFields,
  async run(input, context) {
    const provider = providerFrom(input, context);
    return {
      result: summarise(context, provider),
      changes: [new SignInMethods(context.database).setProvider(provider), announceProvider(context, "set")],
    };
  },
});

export const removeIdentityProvider = defineOperation({
  name: "oidc.remove",
  who: ADMINS,
  route: "DELETE /oidc",
  input: {},
  async run(_, context) {
    const methods = new SignInMethods(context.database);
    const provider = await methods.provider();
    if (provider === undefined) throw notFound`This group has no sign-in provider.`;
    await refuseLockOut(context, null);
    return {
      result: summarise(context, provider),
      changes: [methods.removeProvider(), announceProvider(context, "removed")],
    };
  },
});

export function providerFrom(
  { issuer, client_id: clientId, client_secret: clientSecret }: Record<keyof typeof providerFields, string>,
  { services }: Requester,
): Omit<IdentityProvider, "groupId"> {
  requireSafeIssuer(issuer, reachOf(services.settings));
  return { issuer, clientId, clientSecret };
}

/** Whoever controls the provider can sign in as anyone, so no change of it is quiet. */
export function announceProvider({ scope }: OperationContext, what: "set" | "removed"): Change {
  const headline = `The provider for company sign-in was ${what}`;
  return new Notices(scope).announce({ headline, path: COMPANY_SIGN_IN_PATH });
}

/** An admin must still be able to sign in once `issuer`, or none, is the provider. */
export async function refuseLockOut(
  { database, caller: { personId } }: OperationContext,
  issuer: string | null,
): Promise<void> {
  const methods = new SignInMethods(database);
  if (!personId || (await methods.hasPasskey(personId))) return;
  if (issuer === null) {
    throw conflict`You have no passkey, so this would lock you out. Ask another admin for a recovery link, and make a passkey with it.`;
  }
  if (!(await methods.isLinked(personId, issuer))) {
    throw conflict`You have no passkey, so this could lock you out. First try it with the company account that has your own email.`;
  }
}

export function redirectUriOf({ services, group }: Requester): string {
  return withHostName(services.settings.BASE_URL + callbackPath(group.groupId));
}

function summarise(
  requester: Requester,
  { issuer, clientId }: Pick<IdentityProvider, "issuer" | "clientId">,
): IdentityProviderSummary {
  return { issuer, client_id: clientId, redirect_uri: redirectUriOf(requester) };
}
