// The part of a person's page about how they sign in.
import { Hono } from "hono";
import { Card, Facts, type Markup, Snippet } from "../../../../engine/pages/components.tsx";
import { Field, Hidden, PostButton } from "../../../../engine/pages/fields.tsx";
import { showWhen } from "../../../../engine/pages/format.ts";
import { type Form, orRefusal, type Refused, readForm } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv } from "../../../../engine/pages/session.ts";
import { SettingsForm } from "../../../../engine/pages/settings-form.tsx";
import { COPY_SCRIPT } from "../../../../engine/pages/static.ts";
import { type Done, type Page, submit, typedIn } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { Refusal } from "../../../../kernel/refusal.ts";
import { allowAccount, makeRecoveryLink, showWaysIn, unlinkAccount } from "../../operations/recovery.ts";

export function waysInRoutes(personPage: Page): Hono<ConsoleEnv> {
  return new Hono<ConsoleEnv>()
    .post("/unlink", submit(personPage, unlink))
    .post("/allow-account", submit(personPage, allow))
    .post("/recover", async (c) => {
      const form = await readForm(c);
      const link = await orRefusal(perform(c.var.session, makeRecoveryLink, { email: form.fields.email }));
      // No redirect: the link is shown in this one reply and kept nowhere.
      return link instanceof Refusal ? personPage(c, { refusal: link, form }) : linkPage(c, link);
    });
}

export async function waysInCard(
  c: ConsoleContext,
  { email, isSelf, hasRole }: { email: string; isSelf: boolean; hasRole: boolean },
  refused?: Refused,
): Promise<Markup> {
  const { hasPasskey, issuers, hasProvider, link } = await perform(c.var.session, showWaysIn, { email });
  const path = c.var.session.base + pathOf(c);
  return (
    <Card title="Sign-in">
      <Facts
        of={{
          Passkey: hasPasskey ? "Made" : "None",
          "Company account": issuers.length > 0 ? `Linked at ${issuers.join(", ")}` : "Not linked",
          "Open link": link && <>Expires {showWhen(link.expiresAt)}</>,
          "Also accepts": link?.accountEmail,
        }}
      />
      {!isSelf && (
        <div class="actions">
          {hasRole && (
            <PostButton action={`${path}/recover`} values={{ email }}>
              Make a recovery link
            </PostButton>
          )}
          {issuers.length > 0 && (
            <PostButton
              action={`${path}/unlink`}
              values={{ email }}
              kind="danger"
              confirm="They are signed out, and their company account is no longer linked to them."
            >
              Unlink company account
            </PostButton>
          )}
        </div>
      )}
      {!isSelf && link && hasProvider && (
        <SettingsForm path={path} name="allow-account" button="Allow this account">
          <Hidden values={{ email }} />
          <Field
            label="Their company account's address"
            name="account_email"
            type="email"
            value={typedIn("allow-account", refused)?.fields.account_email}
            hint={`Only if it is not ${email}. Their open link will then accept it.`}
            required
          />
        </SettingsForm>
      )}
    </Card>
  );
}

async function unlink(c: ConsoleContext, { fields: { email } }: Form): Promise<Done> {
  await perform(c.var.session, unlinkAccount, { email });
  const message =
    "Unlinked and signed out. If someone else used the account, check its connections and keys.";
  return { path: pathOf(c), message };
}

async function allow(c: ConsoleContext, { fields: { email, account_email } }: Form): Promise<Done> {
  const allowed = await perform(c.var.session, allowAccount, { email, account_email });
  return { path: pathOf(c), message: `Their link now also accepts ${allowed.account_email}.` };
}

function pathOf(c: ConsoleContext): string {
  return `/admin/people/${encodeURIComponent(c.req.param("person") ?? "")}`;
}

async function linkPage(
  c: ConsoleContext,
  { email, url, expiresAt }: { email: string; url: string; expiresAt: string },
): Promise<Response> {
  return page(
    c,
    { title: "The recovery link is ready", lead: "It is shown only this once.", scripts: [COPY_SCRIPT] },
    <Card title={`Give this to ${email}, and nobody else`}>
      <Snippet text={url} label="the recovery link" />
      <p class="muted">
        It works once and expires {showWhen(expiresAt)}. Using it replaces their passkey and company account.
        The audit log shows that you made it, and the group's webhook, if there is one, announces it.
      </p>
      <a href={c.var.session.base + pathOf(c)}>Back to their page</a>
    </Card>,
  );
}
