import { Hono } from "hono";
import { Badge, Card, type Markup, Snippet } from "../../../engine/pages/components.tsx";
import { Choice, Field } from "../../../engine/pages/fields.tsx";
import type { Form, Refused } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import {
  type ConsoleContext,
  type ConsoleEnv,
  type ConsoleSession,
  partsAt,
} from "../../../engine/pages/session.ts";
import { SettingsForm } from "../../../engine/pages/settings-form.tsx";
import { COPY_SCRIPT } from "../../../engine/pages/static.ts";
import { type Done, numberFrom, submit, typedIn } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { publicEndpointOf } from "../../../kernel/hosts.ts";
import { updateGroup } from "../operations/groups.ts";

export const SETTINGS_PATH = "/admin/settings";

export const settingsRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => settingsPage(c))
  .post("/public", submit(settingsPage, savePublicEndpoint))
  .post("/approvals", submit(settingsPage, saveApprovals));

async function savePublicEndpoint(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const group = await perform(c.var.session, updateGroup, {
    public_endpoint: fields.public_endpoint === "true",
    public_daily_cap: numberFrom(fields.public_daily_cap),
    public_visitor_share: numberFrom(fields.public_visitor_share) ?? undefined,
  });
  return {
    path: SETTINGS_PATH,
    message: `Saved. The public endpoint is ${group.public_endpoint ? "on" : "off"}.`,
  };
}

async function saveApprovals(c: ConsoleContext, { fields }: Form): Promise<Done> {
  await perform(c.var.session, updateGroup, { second_approver: fields.second_approver === "true" });
  return { path: SETTINGS_PATH, message: "Saved. It holds from the next approval." };
}

export async function settingsPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { session } = c.var;

  return page(
    c,
    {
      title: "Settings",
      lead: `For all of ${session.group.name}.`,
      refusal: refused?.refusal,
      scripts: [COPY_SCRIPT],
    },
    <>
      <PublicEndpoint session={session} typed={typedIn("public", refused)} />
      <Approvals session={session} typed={typedIn("approvals", refused)} />
      {await partsAt("settings", session, refused)}
    </>,
  );
}

function PublicEndpoint({ session, typed }: { session: ConsoleSession; typed: Form | undefined }): Markup {
  const { groupId, publicEnabled, publicDailyCap, publicVisitorShare } = session.group;
  const shown = typed?.fields ?? {
    public_endpoint: publicEnabled,
    public_daily_cap: publicDailyCap,
    public_visitor_share: publicVisitorShare,
  };
  return (
    <Card title="Public endpoint" aside={publicEnabled ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>}>
      <p class="muted">
        Any assistant can ask about guest policies and activities at this address, with no sign-in. It shows
        no personal data and changes nothing.
      </p>
      <Snippet text={publicEndpointOf(groupId, session.services.settings)} label="the public address" />
      <SettingsForm path={session.base + SETTINGS_PATH} name="public" button="Save public endpoint">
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
            hint="For all visitors together. Refused calls do not count."
            inputmode="numeric"
            required
          />
          <Field
            label="One visitor's share, in percent"
            name="public_visitor_share"
            value={shown.public_visitor_share}
            hint="Guests who use the same hosted assistant can count as one visitor."
            inputmode="numeric"
            required
          />
        </div>
      </SettingsForm>
    </Card>
  );
}

function Approvals({ session, typed }: { session: ConsoleSession; typed: Form | undefined }): Markup {
  return (
    <Card title="Finance proposals">
      <SettingsForm path={session.base + SETTINGS_PATH} name="approvals" button="Save approvals">
        <Choice
          label="Require a second person"
          hint="Nobody can then approve a folio charge, journal or invoice hold that was proposed in their name."
          name="second_approver"
          checked={typed ? Boolean(typed.fields.second_approver) : session.group.secondApprover}
        />
      </SettingsForm>
    </Card>
  );
}
