import { z } from "zod";
import { type Administration, perform } from "../../../engine/pipeline/operation.ts";
import { denied, invalid, notFound } from "../../../kernel/refusal.ts";
import { validate } from "../../../kernel/validate.ts";
import { callbackPath, isSafeProviderUrl, withHostName } from "../sign-in/addresses.ts";
import { type IdentityProvider, SignInMethods } from "../store/sign-in-methods.ts";

/** Never holds the client secret. */
export interface IdentityProviderSummary {
  readonly issuer: string;
  readonly client_id: string;
  /** To register at the provider. */
  readonly redirect_uri: string;
}

const newProvider = z.strictObject({
  issuer: z
    .string()
    .trim()
    .max(500)
    .regex(/^[^?#@]+$/, "an issuer has no query, fragment or user name"),
  client_id: z.string().trim().min(1).max(500),
  client_secret: z.string().min(1).max(2000),
});

/** null when the group has none. */
export function showIdentityProvider(admin: Administration): Promise<IdentityProviderSummary | null> {
  return perform(admin, "oidc.show", {}, async ({ database }) => {
    const provider = await new SignInMethods(database).provider();
    return { result: provider ? summarise(admin, provider) : null };
  });
}

export function setIdentityProvider(admin: Administration, args: unknown): Promise<IdentityProviderSummary> {
  return perform(admin, "oidc.set", args, async ({ database }) => {
    requireOperator(admin);
    const { issuer, client_id: clientId, client_secret: clientSecret } = validate(newProvider, args);
    if (!isSafeProviderUrl(issuer, admin.services.settings)) {
      throw invalid`issuer must be an https address, such as https://accounts.google.com.`;
    }
    const provider = { issuer, clientId, clientSecret };
    return {
      result: summarise(admin, provider),
      changes: [new SignInMethods(database).setProvider(provider)],
    };
  });
}

export function removeIdentityProvider(admin: Administration): Promise<IdentityProviderSummary> {
  return perform(admin, "oidc.remove", {}, async ({ database }) => {
    requireOperator(admin);
    const methods = new SignInMethods(database);
    const provider = await methods.provider();
    if (provider === undefined) throw notFound`This group has no sign-in provider.`;
    return { result: summarise(admin, provider), changes: [methods.removeProvider()] };
  });
}

function requireOperator({ by }: Administration): void {
  if (by !== "operator") {
    throw denied`Only the operator changes the sign-in provider: whoever controls it can sign in as anyone.`;
  }
}

function summarise(
  { services, group }: Administration,
  { issuer, clientId }: Pick<IdentityProvider, "issuer" | "clientId">,
): IdentityProviderSummary {
  const redirectUri = withHostName(services.settings.BASE_URL + callbackPath(group.groupId));
  return { issuer, client_id: clientId, redirect_uri: redirectUri };
}
