// How an admin sets the provider: save its details, try them, turn it on. Until then sign-in is unchanged.
import { z } from "zod";
import { defineOperation, type OperationContext } from "../../../engine/pipeline/operation.ts";
import type { Change } from "../../../engine/store/database.ts";
import { newId } from "../../../kernel/ids.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { asStored } from "../sign-in/account-choice.ts";
import { requireDraft } from "../sign-in/provider-trial.ts";
import { People } from "../store/people.ts";
import { type ProviderDraft, ProviderDrafts } from "../store/provider-drafts.ts";
import { SignInMethods } from "../store/sign-in-methods.ts";
import { announceProvider, providerFields, providerFrom, refuseLockOut } from "./identity-provider.ts";

/** Never holds the client secret. */
export type DraftSummary = Pick<ProviderDraft, "draftId" | "issuer" | "clientId" | "trial">;

const who = ["admin"] as const;
const whichDraft = { draft: z.string() };

export const showProviderDraft = defineOperation({
  name: "oidc.show_draft",
  who,
  input: {},
  async run(_, { database }): Promise<{ result: DraftSummary | null }> {
    const draft = await new ProviderDrafts(database).find();
    if (draft === undefined) return { result: null };
    const { draftId, issuer, clientId, trial } = draft;
    return { result: { draftId, issuer, clientId, trial } };
  },
});

export const saveProviderDraft = defineOperation({
  name: "oidc.save_draft",
  who,
  input: providerFields,
  async run(input, context) {
    const draft = { ...providerFrom(input, context), draftId: newId("IDP"), trial: null };
    return { result: null, changes: [new ProviderDrafts(context.database).set(draft)] };
  },
});

export const discardProviderDraft = defineOperation({
  name: "oidc.discard_draft",
  who,
  input: whichDraft,
  async run({ draft }, context) {
    const changes = new ProviderDrafts(context.database).remove(await requireDraft(context, draft));
    return { result: null, changes };
  },
});

/** Its input is the provider's answer, never a form. */
export const recordTrial = defineOperation({
  name: "oidc.try",
  who,
  input: {
    ...whichDraft,
    issuer: z.string(),
    subject: z.string(),
    email: z.object({ address: z.string(), isVerified: z.boolean() }).nullable(),
  },
  async run({ draft: draftId, email, ...account }, context) {
    const draft = await requireDraft(context, draftId);
    const trial = email?.isVerified ? "verified_email" : "no_verified_email";
    context.note({ detail: trial });
    const link = email ? await linkIfOwn(context, account, email.address) : [];
    return {
      result: null,
      changes: [...new ProviderDrafts(context.database).markTried(draft, trial), ...link],
    };
  },
});

export const turnOnProvider = defineOperation({
  name: "oidc.turn_on",
  who,
  input: whichDraft,
  async run({ draft: draftId }, context) {
    const { database } = context;
    const draft = await requireDraft(context, draftId);
    if (draft.trial === null) throw conflict`Try the company sign-in once before you turn it on.`;
    const { issuer, clientId, clientSecret } = draft;
    await refuseLockOut(context, issuer);
    return {
      result: null,
      changes: [
        ...new ProviderDrafts(database).remove(draft),
        new SignInMethods(database).setProvider({ issuer, clientId, clientSecret }),
        announceProvider(context, "set"),
      ],
    };
  },
});

/** An admin cannot invite themselves, so this is their way in at a provider that verifies no email. */
async function linkIfOwn(
  { database, caller: { personId = "" } }: OperationContext,
  account: { issuer: string; subject: string },
  email: string,
): Promise<Change[]> {
  const methods = new SignInMethods(database);
  const admin = await new People(database).find(personId);
  if (admin?.email !== asStored(email)) return [];
  const isTaken =
    (await methods.personKnownAs(account)) || (await methods.isLinked(personId, account.issuer));
  return isTaken ? [] : methods.link({ ...account, personId });
}
