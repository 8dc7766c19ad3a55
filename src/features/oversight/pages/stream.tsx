import { Hono } from "hono";
import { Badge, Card, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { Field, PostButton } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { Form, Refused } from "../../../engine/pages/forms.ts";
import type { ConsoleContext, ConsoleEnv, ConsoleSession, Section } from "../../../engine/pages/session.ts";
import { SettingsForm } from "../../../engine/pages/settings-form.tsx";
import { type Done, numberFrom, submit, typedIn } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { SETTINGS_PATH, settingsPage } from "../../hotels/pages/index.ts";
import { getStream, removeStream, type StreamState, setStream } from "../operations/stream.ts";

const FORM = "audit-stream";

export const streamSection: Section = {
  path: `${SETTINGS_PATH}/${FORM}`,
  rank: 71,
  links: [],
  roles: ["admin"],
  routes: new Hono<ConsoleEnv>()
    .post("/", submit(settingsPage, saveStream))
    .post("/remove", submit(settingsPage, stopStream)),
};

async function saveStream(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const { stream } = await perform(c.var.session, setStream, {
    url: fields.url,
    authorization: fields.authorization || undefined,
    after: fields.after ? numberFrom(fields.after) : undefined,
  });
  return { path: SETTINGS_PATH, message: `Saved. Audit records now go to ${stream.host}.` };
}

async function stopStream(c: ConsoleContext): Promise<Done> {
  await perform(c.var.session, removeStream);
  return { path: SETTINGS_PATH, message: "The audit stream is stopped." };
}

export async function streamCard(session: ConsoleSession, refused?: Refused): Promise<Markup> {
  const { stream } = await perform(session, getStream);
  const [path, typed] = [session.base + SETTINGS_PATH, typedIn(FORM, refused)];
  return (
    <Card title="Audit stream" aside={badgeOf(stream)}>
      <p class="muted">Your own log service gets every audit record, in order and in signed batches.</p>
      {stream?.failure && (
        <Notice tone="bad">
          {stream.failure} The records wait, and will be tried again.
          {stream.next_try_at && ` Next try: ${showWhen(stream.next_try_at)}.`}
        </Notice>
      )}
      {stream && (
        <div class="card-head">
          <p>{progressOf(stream)}</p>
          <PostButton
            action={`${path}/${FORM}/remove`}
            kind="danger"
            confirm="No more records are sent, and the address and the position are forgotten."
          >
            Stop streaming
          </PostButton>
        </div>
      )}
      <SettingsForm path={path} name={FORM} button={stream ? "Replace log service" : "Start streaming"}>
        <div class="fields">
          <Field
            label="Log service address"
            name="url"
            type="url"
            value={typed?.fields.url}
            hint="It is a secret, and is not shown again."
            required
          />
          <Field
            label="Authorization header"
            name="authorization"
            type="password"
            autocomplete="off"
            hint="If the service needs one, such as Bearer and a token."
          />
          <Field
            label="Start after record"
            name="after"
            inputmode="numeric"
            value={typed?.fields.after}
            hint={
              stream ? "Leave it empty to go on from where it is." : "Leave it empty to send the whole log."
            }
          />
        </div>
      </SettingsForm>
    </Card>
  );
}

function badgeOf(stream: StreamState | null): Markup {
  if (stream === null) return <Badge>Off</Badge>;
  if (stream.failure) return <Badge tone="bad">Failing</Badge>;
  return stream.last_delivered_at ? <Badge tone="good">On</Badge> : <Badge>Starting</Badge>;
}

function progressOf({ host, position, waiting, last_delivered_at }: StreamState): string {
  const delivery = last_delivered_at ? `Last delivery: ${showWhen(last_delivered_at)}.` : "No delivery yet.";
  return `Records go to ${host}. The next is record ${position + 1}, with ${waiting.toLocaleString("en")} waiting. ${delivery}`;
}
