import { Hono } from "hono";
import { Badge, Card, Facts, type Markup, Snippet } from "../../../engine/pages/components.tsx";
import { Choice, Field, PostButton, Select } from "../../../engine/pages/fields.tsx";
import type { Form } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import {
  administration,
  type ConsoleContext,
  type ConsoleEnv,
  type ConsoleSession,
} from "../../../engine/pages/session.ts";
import { SettingsForm } from "../../../engine/pages/settings-form.tsx";
import { type Done, numberFrom, type Refused, submit, typedIn } from "../../../engine/pages/submit.ts";
import { publicEndpointOf } from "../../../kernel/hosts.ts";
import {
  type IdentityProviderSummary,
  showIdentityProvider,
} from "../../access/operations/identity-provider.ts";
import { getWebhook, removeWebhook, setWebhook, type WebhookSummary } from "../../notices/operations.ts";
import { updateGroup } from "../operations/groups.ts";

const PATH = "/admin/settings";

export const settingsRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => settingsPage(c))
  .post("/public", submit(settingsPage, savePublicEndpoint))
  .post("/approvals", submit(settingsPage, saveApprovals))
  .post("/webhook", submit(settingsPage, saveWebhook))
  .post("/webhook/remove", submit(settingsPage, stopWebhook));

async function savePublicEndpoint(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const group = await updateGroup(administration(c.var.session), {
    public_endpoint: fields.public_endpoint === "true",
    public_daily_cap: numberFrom(fields.public_daily_cap),
  });
  return { path: PATH, message: `Saved. The public endpoint is ${group.public_endpoint ? "on" : "off"}.` };
}

async function saveApprovals(c: ConsoleContext, { fields }: Form): Promise<Done> {
  await updateGroup(administration(c.var.session), { second_approver: fields.second_approver === "true" });
  return { path: PATH, message: "Saved. It holds from the next approval." };
}

async function saveWebhook(c: ConsoleContext, { fields: { url, format } }: Form): Promise<Done> {
  const { host } = await setWebhook(administration(c.var.session), { url, format });
  return { path: PATH, message: `Saved. Notices now go to ${host}.` };
}

async function stopWebhook(c: ConsoleContext): Promise<Done> {
  await removeWebhook(administration(c.var.session));
  return { path: PATH, message: "The webhook is removed." };
}

async function settingsPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { session } = c.var;
  const admin = administration(session);
  const [provider, webhook] = await Promise.all([showIdentityProvider(admin), getWebhook(admin)]);
  return page(
    c,
    {
      title: "Settings",
      lead: `For all of ${session.signedIn.group.name}.`,
      refusal: refused?.refusal,
      scripts: ["copy.js"],
    },
    <>
      <PublicEndpoint session={session} typed={typedIn("public", refused)} />
      <Approvals session={session} />
      <Notices path={session.base + PATH} webhook={webhook} typed={typedIn("webhook", refused)} />
      <SignIn provider={provider} />
    </>,
  );
}

function PublicEndpoint({ session, typed }: { session: ConsoleSession; typed: Form | undefined }): Markup {
  const { groupId, publicEnabled, publicDailyCap } = session.signedIn.group;
  const shown = typed?.fields ?? { public_endpoint: publicEnabled, public_daily_cap: publicDailyCap };
  return (
    <Card title="Public endpoint" aside={publicEnabled ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>}>
      <p class="muted">
        Any assistant can ask about guest policies and activities at this address, with no sign-in. It shows
        no personal data and changes nothing.
      </p>
      <Snippet text={publicEndpointOf(groupId, session.services.settings)} label="the public address" />
      <SettingsForm path={session.base + PATH} name="public" button="Save public endpoint">
        <Choice
          label="Answer at this address"
          name="public_endpoint"
          checked={Boolean(shown.public_endpoint)}
        />
        <div class="choices">
          <Field
            label="Most calls a day"
            name="public_daily_cap"
            value={shown.public_daily_cap}
            hint="For all visitors together."
            inputmode="numeric"
            required
          />
        </div>
      </SettingsForm>
    </Card>
  );
}

function Approvals({ session }: { session: ConsoleSession }): Markup {
  return (
    <Card title="Finance proposals">
      <SettingsForm path={session.base + PATH} name="approvals" button="Save approvals">
        <Choice
          label="Require a second person"
          hint="Nobody can then approve a folio charge, journal or invoice hold that was proposed in their name."
          name="second_approver"
          checked={session.signedIn.group.secondApprover}
        />
      </SettingsForm>
    </Card>
  );
}

function Notices(props: { path: string; webhook: WebhookSummary | null; typed: Form | undefined }): Markup {
  const { path, webhook, typed } = props;
  return (
    <Card title="Notices" aside={webhook ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>}>
      <p class="muted">
        A Slack or Teams channel hears when something waits for a person. A notice has a link and no guest
        data.
      </p>
      {webhook && (
        <div class="card-head">
          <p>They go to {webhook.host}.</p>
          <PostButton action={`${path}/webhook/remove`} kind="danger">
            Remove webhook
          </PostButton>
        </div>
      )}
      <SettingsForm path={path} name="webhook" button={webhook ? "Replace webhook" : "Save webhook"}>
        <div class="fields">
          <Field
            label="Webhook address"
            name="url"
            type="url"
            value={typed?.fields.url}
            hint="It is a secret, and is not shown again."
            required
          />
          <Select
            label="Format"
            name="format"
            options={{ slack: "Slack", teams: "Teams" }}
            value={typed?.fields.format ?? webhook?.format}
          />
        </div>
      </SettingsForm>
    </Card>
  );
}

function SignIn({ provider }: { provider: IdentityProviderSummary | null }): Markup {
  return (
    <Card
      title="Sign-in"
      aside={<Badge tone="info">{provider ? "Company account or passkey" : "Passkey"}</Badge>}
    >
      {provider ? (
        <Facts
          of={{
            Provider: provider.issuer,
            "Client id": provider.client_id,
            "Redirect address": provider.redirect_uri,
          }}
        />
      ) : (
        <p>No company sign-in is set, so people open an invitation and make a passkey.</p>
      )}
      <p class="muted">
        Only the operator sets the provider (Entra ID, Google, Okta), because whoever controls it can sign in
        as anyone.
      </p>
    </Card>
  );
}
