import type { Child } from "hono/jsx";
import { type Markup, Table, type TableColumn } from "../../../../engine/pages/components.tsx";
import { PostButton } from "../../../../engine/pages/fields.tsx";
import { showWhen } from "../../../../engine/pages/format.ts";
import type { ConnectionSummary } from "../../operations/connections.ts";
import { LastUse, Rights } from "./access.tsx";

export function nameOf({ label, kind }: ConnectionSummary): string {
  return label ?? (kind === "key" ? "A key" : "An assistant");
}

/** Each button posts the connection's `id` to `action`, or for a key of one's own to `rotate`. */
export function ConnectionTable(props: {
  rows: readonly ConnectionSummary[];
  action: string;
  rotate?: string;
  empty: Child;
}): Markup {
  const columns: TableColumn<ConnectionSummary>[] = [
    {
      label: "Client",
      cell: (connection) => (
        <>
          {nameOf(connection)}
          <small>
            {connection.kind === "key" ? "Key made" : "Signed in"} {showWhen(connection.created_at)}
          </small>
          {connection.kind === "key" && connection.expires_at && (
            <small>Expires {showWhen(connection.expires_at)}</small>
          )}
        </>
      ),
    },
    { label: "Role", cell: (connection) => <Rights of={connection} /> },
    { label: "Last used", cell: (connection) => <LastUse at={connection.last_used_at} /> },
    {
      label: "Action",
      cell: (connection) => (
        <div class="actions">
          {props.rotate && connection.kind === "key" && (
            <PostButton
              action={props.rotate}
              values={{ id: connection.id }}
              confirm="The old key stops working at once. Whatever uses it needs the new one."
            >
              Rotate<span class="unseen"> {nameOf(connection)}</span>
            </PostButton>
          )}
          <PostButton
            action={props.action}
            values={{ id: connection.id }}
            kind="danger"
            confirm="The assistant loses its access until it is connected again."
          >
            Disconnect<span class="unseen"> {nameOf(connection)}</span>
          </PostButton>
        </div>
      ),
    },
  ];
  return <Table rows={props.rows} columns={columns} empty={props.empty} />;
}
