import { z } from "zod";
import { ADMINS, defineOperation, OPERATOR, type Requester } from "../../../engine/pipeline/operation.ts";
import { invalid, notFound } from "../../../kernel/refusal.ts";
import { say } from "../../../kernel/sentence.ts";
import { callbackPath, isSafeProviderUrl, withHostName } from "../sign-in/addresses.ts";
import { type IdentityProvider, SignInMethods } from "../store/sign-in-methods.ts";

/** Never holds the client secret. */
export interface IdentityProviderSummary {
  readonly issuer: string;
  readonly client_id: string;
  /** To register at the provider. */
  readonly redirect_uri: string;
}

const whyNot = say`Only the operator changes the sign-in provider: whoever controls it can sign in as anyone.`;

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
  whyNot,
  route: "PUT /oidc",
  input: {
    issuer: z
      .string()
      .trim()
      .max(500)
      .regex(/^[^?#@]+$/, "an issuer has no query, fragment or user name"),
    client_id: z.string().trim().min(1).max(500),
    client_secret: z.string().min(1).max(2000),
  },
  async run({ issuer, client_id: clientId, client_secret: clientSecret }, context) {
    if (!isSafeProviderUrl(issuer, context.services.settings)) {
      throw invalid`issuer must be an https address, such as https://accounts.google.com.`;
    }
    const provider = { issuer, clientId, clientSecret };
    return {
      result: summarise(context, provider),
      changes: [new SignInMethods(context.database).setProvider(provider)],
    };
  },
});

export const removeIdentityProvider = defineOperation({
  name: "oidc.remove",
  who: OPERATOR,
  whyNot,
  route: "DELETE /oidc",
  input: {},
  async run(_, context) {
    const methods = new SignInMethods(context.database);
    const provider = await methods.provider();
    if (provider === undefined) throw notFound`This group has no sign-in provider.`;
    return { result: summarise(context, provider), changes: [methods.removeProvider()] };
  },
});

function summarise(
  { services, group }: Requester,
  { issuer, clientId }: Pick<IdentityProvider, "issuer" | "clientId">,
): IdentityProviderSummary {
  const redirectUri = withHostName(services.settings.BASE_URL + callbackPath(group.groupId));
  return { issuer, client_id: clientId, redirect_uri: redirectUri };
}
