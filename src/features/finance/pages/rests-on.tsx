import { Card, type Markup, Table } from "../../../engine/pages/components.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { CheckRow } from "./status.tsx";

export function RestsOn({ feeds }: { feeds: CheckRow["rests_on"] }): Markup {
  return (
    <Card title="What this rests on">
      <Table
        rows={feeds}
        columns={[
          { label: "Feed", cell: ({ feed }) => <code>{feed}</code> },
          { label: "Days with rows", cell: ({ days }) => days ?? "None" },
          { label: "Days without", cell: ({ empty_days }) => empty_days ?? "None" },
          { label: "Last imported", cell: ({ as_of }) => (as_of ? showWhen(as_of) : "Never") },
        ]}
      />
    </Card>
  );
}
