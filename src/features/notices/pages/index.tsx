import { Hono } from "hono";
import { Badge, Card, type Markup } from "../../../engine/pages/components.tsx";
import { Field, PostButton, Select } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { Form, Refused } from "../../../engine/pages/forms.ts";
import type { ConsoleContext, ConsoleEnv, ConsoleSession, Pages } from "../../../engine/pages/session.ts";
import { SettingsForm } from "../../../engine/pages/settings-form.tsx";
import { type Done, submit, typedIn } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { SETTINGS_PATH, settingsPage } from "../../hotels/pages/index.ts";
import { getWebhook, removeWebhook, setWebhook } from "../operations/webhook.ts";
import { findWebhook } from "../store/webhooks.ts";
import { testWebhook } from "../trial.ts";
import { deliveriesSection, failedDeliveries } from "./deliveries.tsx";

export const pages: Pages = {
  sections: [
    deliveriesSection,
    {
      path: `${SETTINGS_PATH}/webhook`,
      rank: 70,
      links: [],
      roles: ["admin"],
      routes: new Hono<ConsoleEnv>()
        .post("/", submit(settingsPage, saveWebhook))
        .post("/test", submit(settingsPage, tryWebhook))
        .post("/remove", submit(settingsPage, stopWebhook)),
    },
  ],
  parts: { settings: noticesCard, "admin home": failedDeliveries },
};

async function saveWebhook(c: ConsoleContext, { fields: { url, format } }: Form): Promise<Done> {
  const { webhook } = await perform(c.var.session, setWebhook, { url, format });
  return { path: SETTINGS_PATH, message: `Saved. Notices now go to ${webhook.host}.` };
}

async function tryWebhook(c: ConsoleContext): Promise<Done> {
  const { webhook } = await testWebhook(c.var.session);
  return {
    path: SETTINGS_PATH,
    message: `${webhook.host} took the test message. Look for it in the channel.`,
  };
}

async function lastDelivery({ services, group }: ConsoleSession): Promise<string> {
  const { lastDeliveredAt, lastTest } = (await findWebhook(services.database(group.groupId))) ?? {};
  const delivery = lastDeliveredAt ? `Last delivery: ${showWhen(lastDeliveredAt)}.` : "No delivery yet.";
  if (!lastTest?.failure || lastTest.at < (lastDeliveredAt ?? "")) return delivery;
  return `${delivery} A test failed ${showWhen(lastTest.at)}. ${lastTest.failure}`;
}

async function stopWebhook(c: ConsoleContext): Promise<Done> {
  await perform(c.var.session, removeWebhook);
  return { path: SETTINGS_PATH, message: "The webhook is removed." };
}

async function noticesCard(session: ConsoleSession, refused?: Refused): Promise<Markup> {
  const { webhook } = await perform(session, getWebhook);
  const [path, typed] = [session.base + SETTINGS_PATH, typedIn("webhook", refused)];
  return (
    <Card title="Notices" aside={webhook ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>}>
      <p class="muted">
        A Slack or Teams channel hears when something waits for a person. A notice has a link and no guest
        data.
      </p>
      {webhook && (
        <div class="card-head">
          <p>
            They go to {webhook.host}. {await lastDelivery(session)}
          </p>
          <div class="actions">
            <PostButton action={`${path}/webhook/test`}>Send a test</PostButton>
            <PostButton
              action={`${path}/webhook/remove`}
              kind="danger"
              confirm="Notices stop, and the address is forgotten."
            >
              Remove webhook
            </PostButton>
          </div>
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
