import { Hono } from "hono";
import { ONLY_A_FAKE_STRIPE, STRIPE_CREDENTIALS, STRIPE_EVENTS } from "../../../connectors/stripe/setup.ts";
import { Badge, Card, type Markup, Notice, Snippet } from "../../../engine/pages/components.tsx";
import { Field, PostButton } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { Form, Refused } from "../../../engine/pages/forms.ts";
import type { ConsoleContext, ConsoleEnv, ConsoleSession, Section } from "../../../engine/pages/session.ts";
import { SettingsForm } from "../../../engine/pages/settings-form.tsx";
import { type Done, submit, typedIn } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { hotelPage } from "../../hotels/pages/index.ts";
import { webhookUrlOf } from "../account.ts";
import { connectStripe, disconnectStripe, listPaymentAccounts, type PaymentStatus } from "../operations.ts";

const FORM = "connect-stripe";

export const accountSection: Section = {
  path: "/admin/hotels",
  rank: 65,
  links: [],
  roles: ["admin"],
  routes: new Hono<ConsoleEnv>()
    .post(`/:hotel/payments/${FORM}`, submit(hotelPage, connect))
    .post("/:hotel/payments/disconnect-stripe", submit(hotelPage, disconnect)),
};

async function connect(
  c: ConsoleContext,
  { fields: { secret_key, webhook_secret, base_url } }: Form,
): Promise<Done> {
  const property = c.req.param("hotel");
  const { mode } = await connectStripe(c.var.session, {
    property,
    credentials: { secret_key, webhook_secret },
    base_url,
  });
  return { path: `/admin/hotels/${property}`, message: `Connected to Stripe, in ${mode} mode.` };
}

async function disconnect(c: ConsoleContext): Promise<Done> {
  const { property } = await perform(c.var.session, disconnectStripe, { property: c.req.param("hotel") });
  return {
    path: `/admin/hotels/${property}`,
    message: "Disconnected from Stripe. The recorded payments stay.",
  };
}

export async function accountCard(session: ConsoleSession, refused?: Refused, hotelId = ""): Promise<Markup> {
  const { hotels } = await perform(session, listPaymentAccounts);
  const status = hotels.find(({ property }) => property === hotelId);
  const path = `${session.base}/admin/hotels/${hotelId}/payments`;
  return (
    <Card title="Payment by link" aside={<ModeBadge status={status} />}>
      <Notice tone="warn">{ONLY_A_FAKE_STRIPE}</Notice>
      <p class="muted">
        {status
          ? `Guests pay into the hotel's own Stripe account, connected ${showWhen(status.connected_at)}. Stripe sends its events to this address:`
          : "Guests can pay into the hotel's own Stripe account. First add this address as a webhook in Stripe, which then shows its signing secret:"}
      </p>
      <Snippet
        text={webhookUrlOf(session.services.settings, session.group.groupId, hotelId)}
        label="the address for Stripe's events"
      />
      <p class="muted">Have it send these events: {STRIPE_EVENTS.join(", ")}.</p>
      {status?.mode === "test" && (
        <Notice tone="warn">In test mode a test card confirms a booking, and no money arrives.</Notice>
      )}
      <StripeForm path={path} status={status} typed={typedIn(FORM, refused)} />
      {status && (
        <div class="actions">
          <PostButton
            action={`${path}/disconnect-stripe`}
            kind="danger"
            confirm="Guests can no longer pay by link, and the Stripe key is forgotten."
          >
            Disconnect Stripe
          </PostButton>
        </div>
      )}
    </Card>
  );
}

function ModeBadge({ status }: { status: PaymentStatus | undefined }): Markup {
  if (status === undefined) return <Badge>Not connected</Badge>;
  return status.mode === "live" ? <Badge tone="good">Live mode</Badge> : <Badge tone="warn">Test mode</Badge>;
}

/** A credential is never filled in. */
function StripeForm({
  path,
  status,
  typed,
}: {
  path: string;
  status: PaymentStatus | undefined;
  typed: Form | undefined;
}): Markup {
  return (
    <details open={typed !== undefined}>
      <summary>{status ? "Replace the Stripe key and secret" : "Enter the Stripe key and secret"}</summary>
      <SettingsForm path={path} name={FORM} button="Connect to Stripe">
        <div class="fields">
          {Object.entries(STRIPE_CREDENTIALS).map(([name, label]) => (
            <Field
              label={label}
              name={name}
              type="password"
              autocomplete="new-password"
              hint="It is not shown again."
              required
            />
          ))}
          <Field
            label="Stripe's address"
            name="base_url"
            type="url"
            value={(typed?.fields ?? status)?.base_url ?? ""}
            hint="Empty for the usual one."
          />
        </div>
      </SettingsForm>
    </details>
  );
}
