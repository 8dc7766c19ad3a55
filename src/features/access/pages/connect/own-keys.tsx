import { Card, type Markup, Snippet } from "../../../../engine/pages/components.tsx";
import { Choice, Field, Hidden, Select } from "../../../../engine/pages/fields.tsx";
import { type Form, orRefusal, readForm } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext } from "../../../../engine/pages/session.ts";
import { SettingsForm } from "../../../../engine/pages/settings-form.tsx";
import { COPY_SCRIPT } from "../../../../engine/pages/static.ts";
import { numberFrom, type Page } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { Refusal } from "../../../../kernel/refusal.ts";
import { IMPORTER, ROLE_NAMES } from "../../../../kernel/roles.ts";
import type { IssuedKey } from "../../operations/keys.ts";
import { createOwnKey, type KeyRights, rotateOwnKey } from "../../operations/own-keys.ts";
import { grantFrom, HotelChoices } from "../admin/grant-fields.tsx";

const LIFETIMES = { 30: "30 days", 90: "90 days", 365: "A year" };

/** Handles a form that gives a key. No redirect: the key is shown in this one reply. */
export function showingKey(
  ownPage: Page,
  back: string,
  issue: (c: ConsoleContext, form: Form) => Promise<IssuedKey>,
): (c: ConsoleContext) => Promise<Response> {
  return async (c) => {
    const form = await readForm(c);
    const outcome = await orRefusal(issue(c, form));
    return outcome instanceof Refusal ? ownPage(c, { refusal: outcome, form }) : keyPage(c, outcome, back);
  };
}

export async function makeKey(c: ConsoleContext, form: Form): Promise<IssuedKey> {
  const { label, days, read_only } = form.fields;
  return perform(c.var.session, createOwnKey, {
    ...grantFrom(form),
    label,
    toolsets: form.all("toolsets"),
    read_only: read_only === "true",
    days: numberFrom(days),
  });
}

export function rotate(c: ConsoleContext, { fields }: Form): Promise<IssuedKey> {
  return perform(c.var.session, rotateOwnKey, { id: fields.id ?? "" });
}

function keyPage(c: ConsoleContext, { id, key }: IssuedKey, back: string): Response | Promise<Response> {
  const { base, services, group } = c.var.session;
  const path = key.startsWith(`hmcp_${IMPORTER}_`)
    ? `/admin/v1/groups/${group.groupId}/imports/KIND`
    : "/mcp";
  return page(
    c,
    { title: "Your key is ready", lead: "Copy it now: it is shown only this once.", scripts: [COPY_SCRIPT] },
    <Card title={id}>
      <Snippet text={key} label="the key" />
      <p class="muted">
        Send it as <code>Authorization: Bearer KEY</code> to <code>{services.settings.BASE_URL + path}</code>.
        Whoever has it acts under your name.
      </p>
      <p>
        <a href={base + back}>Done</a>
      </p>
    </Card>,
  );
}

export function KeyForm({
  path,
  rights: { role, hotels, toolsets },
  typed,
}: {
  path: string;
  rights: KeyRights;
  typed: Form | undefined;
}): Markup {
  const ticked = typed?.all("toolsets") ?? toolsets;
  return (
    <details open={typed !== undefined}>
      <summary>Make a key as {ROLE_NAMES[role]}</summary>
      <SettingsForm path={path} name="key" button="Make the key">
        <Hidden values={{ role }} />
        <div class="fields">
          <Field label="What it is for" name="label" value={typed?.fields.label} required />
          <Select label="Expires after" name="days" options={LIFETIMES} value={typed?.fields.days ?? "90"} />
        </div>
        <HotelChoices hotels={hotels} typed={typed} today={null} every="Every hotel of mine" />
        <fieldset>
          <legend>Toolsets</legend>
          <div class="choices">
            {toolsets.map((toolset) => (
              <Choice label={toolset} name="toolsets" value={toolset} checked={ticked.includes(toolset)} />
            ))}
          </div>
        </fieldset>
        <Choice label="Read-only" name="read_only" checked={typed?.fields.read_only === "true"} />
      </SettingsForm>
    </details>
  );
}
