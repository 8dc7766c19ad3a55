import { Hono } from "hono";
import {
  Badge,
  Card,
  Empty,
  type Markup,
  Table,
  type TableColumn,
} from "../../../../engine/pages/components.tsx";
import { PostButton } from "../../../../engine/pages/fields.tsx";
import { showWhen } from "../../../../engine/pages/format.ts";
import type { Refused } from "../../../../engine/pages/forms.ts";
import { page } from "../../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv } from "../../../../engine/pages/session.ts";
import { type Done, submit } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { hasExpired } from "../../../../kernel/dates.ts";
import { type KeySummary, listKeys, revokeKey } from "../../operations/keys.ts";
import { LastUse, Rights } from "../connect/access.tsx";

export const keysRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => keysPage(c))
  .post("/:key/revoke", submit(keysPage, revoke));

async function revoke(c: ConsoleContext): Promise<Done> {
  const key = await perform(c.var.session, revokeKey, { key: c.req.param("key") });
  return { path: "/admin/keys", message: `Revoked the key ${key.id}. Its next call is refused.` };
}

async function keysPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { keys } = await perform(c.var.session, listKeys);
  const liveFirst = keys.toSorted((a, b) => Number(isInForce(b)) - Number(isInForce(a)));
  const lead =
    "Keys are for scripts and for clients that cannot sign in. Only the operator makes or sees one.";
  const empty = (
    <Empty title="No keys">
      Most people need none: they connect their assistant by signing in. The operator makes a key with{" "}
      <code>hotel-tools key create</code>.
    </Empty>
  );
  return page(
    c,
    { title: "Keys", lead, refusal: refused?.refusal },
    <Card>
      <Table rows={liveFirst} columns={columns(c.var.session.base)} empty={empty} />
    </Card>,
  );
}

function columns(base: string): TableColumn<KeySummary>[] {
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
