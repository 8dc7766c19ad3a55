import { Hono } from "hono";
import { discoverIssuer } from "../../../../connectors/oidc-discovery.ts";
import { Badge, Card, Facts, type Markup, Notice, Snippet } from "../../../../engine/pages/components.tsx";
import { Field, PostButton } from "../../../../engine/pages/fields.tsx";
import {
  type Form,
  orRefusal,
  type Refused,
  readForm,
  redirectSaying,
} from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv } from "../../../../engine/pages/session.ts";
import { SettingsForm } from "../../../../engine/pages/settings-form.tsx";
import { COPY_SCRIPT } from "../../../../engine/pages/static.ts";
import { type Done, submit, typedIn } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { Refusal } from "../../../../kernel/refusal.ts";
import {
  redirectUriOf,
  removeIdentityProvider,
  showIdentityProvider,
} from "../../operations/identity-provider.ts";
import {
  type DraftSummary,
  discardProviderDraft,
  recordTrial,
  saveProviderDraft,
  showProviderDraft,
  turnOnProvider,
} from "../../operations/provider-draft.ts";
import { reachOf } from "../../sign-in/addresses.ts";
import type { Attempt } from "../../sign-in/attempts.ts";
import { COMPANY_SIGN_IN_PATH, leaveForTrial, returnFromTrial } from "../../sign-in/provider-trial.ts";
import { goToProvider } from "../sign-in/replies.ts";

const TRIAL_WORDS = {
  verified_email: "It worked. People whom you have added can sign in with the account that has their email.",
  no_verified_email:
    "It worked. This provider does not vouch for emails, so each person needs an invitation or a recovery link the first time.",
};

export const companySignInRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => signInPage(c))
  .post("/check", submit(signInPage, check))
  .post("/try", async (c) => {
    const { fields } = await readForm(c);
    const departure = await orRefusal(leaveForTrial(attemptOf(c), fields.draft));
    return departure instanceof Refusal ? signInPage(c, { refusal: departure }) : goToProvider(c, departure);
  })
  .get("/tried", async (c) => {
    const message = await orRefusal(finishTrial(c));
    if (message instanceof Refusal) return signInPage(c, { refusal: message });
    return redirectSaying(c, c.var.session.base + COMPANY_SIGN_IN_PATH, message);
  })
  .post("/turn-on", submit(signInPage, turnOn))
  .post("/discard", submit(signInPage, discard))
  .post("/turn-off", submit(signInPage, turnOff));

async function check(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const { session } = c.var;
  const { issuer } = await discoverIssuer(fields.issuer?.trim() ?? "", reachOf(session.services.settings));
  const details = { issuer, client_id: fields.client_id, client_secret: fields.client_secret?.trim() };
  await perform(session, saveProviderDraft, details);
  return done("The issuer answers. Now try it with your own company account.");
}

async function finishTrial(c: ConsoleContext): Promise<string> {
  const trial = await returnFromTrial(attemptOf(c));
  await perform(c.var.session, recordTrial, trial);
  return `The provider knew you as ${trial.email?.address ?? "an account with no email"}.`;
}

async function turnOn(c: ConsoleContext, { fields: { draft } }: Form): Promise<Done> {
  await perform(c.var.session, turnOnProvider, { draft });
  return done("Company sign-in is on. Passkeys still work.");
}

async function discard(c: ConsoleContext, { fields: { draft } }: Form): Promise<Done> {
  await perform(c.var.session, discardProviderDraft, { draft });
  return done("Discarded. Signing in is as it was.");
}

async function turnOff(c: ConsoleContext): Promise<Done> {
  await perform(c.var.session, removeIdentityProvider);
  return done("Company sign-in is off. People without a passkey need a recovery link.");
}

function done(message: string): Done {
  return { path: COMPANY_SIGN_IN_PATH, message };
}

function attemptOf(c: ConsoleContext): Attempt {
  const { services, request, group } = c.var.session;
  return { services, request, group, database: services.database(group.groupId) };
}

async function signInPage(
  c: ConsoleContext,
  refused?: Pick<Refused, "refusal"> | Refused,
): Promise<Response> {
  const { session } = c.var;
  const path = session.base + COMPANY_SIGN_IN_PATH;
  const [{ provider }, draft] = await Promise.all([
    perform(session, showIdentityProvider),
    perform(session, showProviderDraft),
  ]);
  const typed = refused && "form" in refused ? typedIn("check", refused) : undefined;
  const shown = typed?.fields ?? (draft ? { issuer: draft.issuer, client_id: draft.clientId } : provider);
  return page(
    c,
    {
      title: "Company sign-in",
      lead: "Staff sign in with their account at Entra ID, Google, Okta or another OpenID Connect provider.",
      refusal: refused?.refusal,
      scripts: [COPY_SCRIPT],
    },
    <>
      {provider && (
        <Card title="In use" aside={<Badge tone="good">On</Badge>}>
          <Facts of={{ Provider: provider.issuer, "Client id": provider.client_id }} />
          <PostButton
            action={`${path}/turn-off`}
            kind="danger"
            confirm="Nobody can sign in with a company account until you set it up again. Staff without a passkey will need a recovery link."
          >
            Turn off
          </PostButton>
        </Card>
      )}
      {draft && <Draft path={path} draft={draft} />}
      <Card title={provider || draft ? "Change the details" : "Set it up"}>
        <p>At your provider, register a web application with this redirect address.</p>
        <Snippet text={redirectUriOf(session)} label="the redirect address" />
        <SettingsForm path={path} name="check" button="Check and save">
          <Field
            label="Issuer"
            name="issuer"
            value={shown?.issuer}
            hint="Such as https://accounts.google.com or https://login.microsoftonline.com/TENANT_ID/v2.0"
            required
          />
          <Field label="Client id" name="client_id" value={shown?.client_id} required />
          <Field
            label="Client secret"
            name="client_secret"
            type="password"
            autocomplete="off"
            hint="It is never shown again. Nothing changes for staff until you have tried it and turned it on."
            required
          />
        </SettingsForm>
      </Card>
    </>,
  );
}

function Draft({ path, draft }: { path: string; draft: DraftSummary }): Markup {
  const values = { draft: draft.draftId };
  return (
    <Card title="Not on yet" aside={<Badge tone="warn">{draft.trial ? "Tried" : "Not tried"}</Badge>}>
      <Facts of={{ Provider: draft.issuer, "Client id": draft.clientId }} />
      {draft.trial && <Notice>{TRIAL_WORDS[draft.trial]}</Notice>}
      <div class="actions">
        {draft.trial && (
          <PostButton action={`${path}/turn-on`} values={values} kind="primary">
            Turn on
          </PostButton>
        )}
        <PostButton action={`${path}/try`} values={values}>
          Try it
        </PostButton>
        <PostButton action={`${path}/discard`} values={values}>
          Discard
        </PostButton>
      </div>
    </Card>
  );
}
