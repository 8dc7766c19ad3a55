import {
  Badge,
  Card,
  type Markup,
  Table,
  type TableColumn,
  type Tone,
} from "../../../engine/pages/components.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { ConsoleSession } from "../../../engine/pages/session.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { systemNamed } from "../link.ts";
import { listPms } from "../operations.ts";
import type { PmsStatus } from "../status.ts";

export const ONLY_FAKES =
  "The connectors have met only fakes, never a real PMS. Try posting on a test hotel first.";

const STATES: Readonly<Record<PmsStatus["state"], readonly [Tone, string]>> = {
  loading: ["info", "Loading"],
  live: ["good", "Live"],
  failing: ["warn", "Failing"],
  revoked: ["bad", "Credentials refused"],
};

export async function connectionsCard(session: ConsoleSession): Promise<Markup> {
  const { hotels } = await perform(session, listPms);
  const columns: TableColumn<PmsStatus>[] = [
    {
      label: "Hotel",
      cell: ({ property }) => <a href={`${session.base}/admin/hotels/${property}`}>{property}</a>,
    },
    {
      label: "System",
      cell: ({ system, posting }) => (
        <>
          {systemNamed(system).name}
          <small>Posting {posting ? "on" : "off"}</small>
        </>
      ),
    },
    {
      label: "Status",
      cell: (status) => (
        <>
          <StateBadge status={status} />
          <small>{status.last_error?.message}</small>
        </>
      ),
    },
    { label: "Last sync", cell: lastSyncOf },
    { label: "Backlog", cell: backlogOf },
  ];
  return (
    <Card title="PMS connections">
      <Table
        rows={hotels}
        columns={columns}
        empty="No hotel is connected to its PMS. Open one to connect it."
      />
      <p class="muted">{ONLY_FAKES}</p>
    </Card>
  );
}

export function StateBadge({ status }: { status: PmsStatus }): Markup {
  const [tone, words] = STATES[status.state];
  return <Badge tone={tone}>{words}</Badge>;
}

export function lastSyncOf({ last_sync }: PmsStatus): string {
  return last_sync === null ? "not yet" : showWhen(last_sync);
}

export function backlogOf({ backlog: { postings, failed_postings, folios } }: PmsStatus): string {
  const waiting = [
    postings > 0 && `${postings} to post`,
    failed_postings > 0 && `${failed_postings} returned to staff`,
    folios > 0 && `${folios} ${folios === 1 ? "folio" : "folios"} to read`,
  ];
  return waiting.filter(Boolean).join(", ") || "None";
}
