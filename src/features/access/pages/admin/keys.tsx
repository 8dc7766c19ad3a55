import { Hono } from "hono";
import {
  Badge,
  Card,
  Empty,
  type Markup,
  Table,
  type TableColumn,
} from "../../../../engine/pages/components.tsx";
import { Field, PostButton } from "../../../../engine/pages/fields.tsx";
import { showWhen } from "../../../../engine/pages/format.ts";
import type { Form, Refused } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv } from "../../../../engine/pages/session.ts";
import { SettingsForm } from "../../../../engine/pages/settings-form.tsx";
import { type Done, submit, typedIn } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { hasExpired } from "../../../../kernel/dates.ts";
import { listProperties } from "../../../hotels/index.ts";
import { intersect } from "../../callers.ts";
import { type IssuedKey, type KeySummary, listKeys, revokeKey } from "../../operations/keys.ts";
import { createImportKey } from "../../operations/own-keys.ts";
import { listPeople, type PersonSummary } from "../../operations/people.ts";
import { LastUse, Rights } from "../connect/access.tsx";
import { showingKey } from "../connect/own-keys.tsx";
import { grantFrom, HotelChoices, showHotels } from "./grant-fields.tsx";

export const keysRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => keysPage(c))
  .post("/import", showingKey(keysPage, "/admin/keys", makeImportKey))
  .post("/:key/revoke", submit(keysPage, revoke));

async function makeImportKey(c: ConsoleContext, form: Form): Promise<IssuedKey> {
  const { role, ...where } = grantFrom(form);
  return perform(c.var.session, createImportKey, { label: form.fields.label, ...where });
}

async function revoke(c: ConsoleContext): Promise<Done> {
  const key = await perform(c.var.session, revokeKey, { key: c.req.param("key") });
  return { path: "/admin/keys", message: `Revoked the key ${key.id}. Its next call is refused.` };
}

async function keysPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { base } = c.var.session;
  const [{ keys }, { people }, { properties: hotels }] = await Promise.all([
    perform(c.var.session, listKeys),
    perform(c.var.session, listPeople),
    perform(c.var.session, listProperties),
  ]);
  const whereOf = (key: KeySummary): string => showHotels(reachOf(key, people), hotels) || "No hotel";
  const typed = typedIn("import", refused);
  const liveFirst = keys.toSorted((a, b) => Number(isInForce(b)) - Number(isInForce(a)));
  const lead =
    "Keys are for scripts and for clients that cannot sign in. People make and rotate their own under Connections, and no admin sees them.";
  const empty = (
    <Empty title="No keys">Most people need none: they connect their assistant by signing in.</Empty>
  );
  return page(
    c,
    { title: "Keys", lead, refusal: refused?.refusal },
    <>
      <Card>
        <Table rows={liveFirst} columns={columns(base, whereOf)} empty={empty} />
      </Card>
      <Card title="Make an import key">
        <p class="muted">
          It lets a nightly job send files, and nothing else. It works under your name, and ends if you stop
          being an admin.
        </p>
        <SettingsForm path={`${base}/admin/keys`} name="import" button="Make the import key">
          <Field label="What it is for" name="label" value={typed?.fields.label} required />
          <HotelChoices hotels={hotels} typed={typed} />
        </SettingsForm>
      </Card>
    </>,
  );
}

/** A key reaches only those of its hotels where its holder has the role today. */
function reachOf(key: KeySummary, people: readonly PersonSummary[]): readonly string[] | null {
  const grant = people.find(({ email }) => email === key.email)?.grants.find(({ role }) => role === key.role);
  return intersect(key.properties, grant?.properties ?? null);
}

function columns(base: string, whereOf: (key: KeySummary) => string): TableColumn<KeySummary>[] {
  return [
    {
      label: "Held by",
      cell: ({ email, label, id }) => (
        <>
          {email}
          <small>{label === null ? id : `${label} · ${id}`}</small>
        </>
      ),
    },
    { label: "Role", cell: (key) => <Rights of={key} /> },
    { label: "Where", cell: whereOf },
    { label: "Last used", cell: (key) => <LastUse at={key.last_used_at} /> },
    { label: "Status", cell: (key) => <Status of={key} /> },
    {
      label: "Action",
      cell: (key) =>
        isInForce(key) && (
          <PostButton
            action={`${base}/admin/keys/${key.id}/revoke`}
            kind="danger"
            confirm="The key stops working at once, and cannot be brought back."
          >
            Revoke<span class="unseen"> {key.id}</span>
          </PostButton>
        ),
    },
  ];
}

function Status({ of: key }: { of: KeySummary }): Markup {
  if (!isInForce(key)) return <Badge>{key.revoked_at === null ? "Expired" : "Revoked"}</Badge>;
  return (
    <>
      <Badge tone="good">Active</Badge>
      {key.expires_at && <small>Expires {showWhen(key.expires_at)}</small>}
    </>
  );
}

function isInForce(key: KeySummary): boolean {
  return key.revoked_at === null && !hasExpired({ expiresAt: key.expires_at });
}
