import { Hono } from "hono";
import { publicEndpointOf } from "../../auth/hosts.ts";
import { updateGroup } from "../../operations/groups.ts";
import { type IdentityProviderSummary, showIdentityProvider } from "../../operations/identity-provider.ts";
import type { Form } from "../forms.ts";
import { administration, type ConsoleContext, type ConsoleEnv, type ConsoleSession } from "../session.ts";
import { Badge, Card, Facts, type Markup, Snippet } from "../ui/components.tsx";
import { Choice, Field } from "../ui/fields.tsx";
import { page } from "../ui/layout.tsx";
import { SettingsForm } from "./settings-form.tsx";
import { type Done, numberFrom, type Refused, submit, typedIn } from "./submit.ts";

const PATH = "/admin/settings";

export const settingsRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => settingsPage(c))
  .post("/public", submit(settingsPage, savePublicEndpoint));

async function savePublicEndpoint(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const group = await updateGroup(administration(c.var.session), {
    public_endpoint: fields.public_endpoint === "true",
    public_daily_cap: numberFrom(fields.public_daily_cap),
  });
  return { path: PATH, message: `Saved. The public endpoint is ${group.public_endpoint ? "on" : "off"}.` };
}

async function settingsPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { session } = c.var;
  const provider = await showIdentityProvider(administration(session));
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
