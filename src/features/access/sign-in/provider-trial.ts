// An admin's trip to a provider that is not turned on yet. It signs nobody in.
import { conflict } from "../../../kernel/refusal.ts";
import { type ProviderDraft, ProviderDrafts } from "../store/provider-drafts.ts";
import { type Attempt, newChallenge, openChallenge } from "./attempts.ts";
import { authorizationUrl, type Email, identityFrom, tripTo } from "./oidc-client.ts";

export const COMPANY_SIGN_IN_PATH = "/admin/sign-in";

/** What the provider said of the account that tried it. */
export interface Trial {
  readonly draft: string;
  readonly issuer: string;
  readonly subject: string;
  readonly email: Email | null;
}

export async function leaveForTrial(
  attempt: Attempt,
  draftId: string | undefined,
): Promise<{ url: string; setCookie: string }> {
  const draft = await requireDraft(attempt, draftId);
  const { challenge, setCookie } = newChallenge(attempt, "oidc", { draft: draft.draftId });
  return { url: await authorizationUrl(tripTo(draft, attempt, challenge)), setCookie };
}

export async function returnFromTrial(attempt: Attempt): Promise<Trial> {
  const challenge = await openChallenge(attempt, "oidc");
  const draft = await requireDraft(attempt, challenge.draft);
  const identity = await identityFrom(tripTo(draft, attempt, challenge), new URL(attempt.request.url));
  const { issuer, subject } = identity;
  return { draft: draft.draftId, issuer, subject, email: await identity.email() };
}

/** By its id, so that nobody tries or turns on other details than they saw. */
export async function requireDraft(
  { database }: Pick<Attempt, "database">,
  draftId: string | undefined,
): Promise<ProviderDraft> {
  const draft = await new ProviderDrafts(database).find();
  if (draft === undefined || draft.draftId !== draftId) {
    throw conflict`The provider's details have changed meanwhile. Look at them again.`;
  }
  return draft;
}
