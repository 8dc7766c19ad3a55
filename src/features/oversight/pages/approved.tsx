import { Hono } from "hono";
import { Card, Empty, Notice, Table, type TableColumn } from "../../../engine/pages/components.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import { showMoney } from "../../../kernel/money.ts";
import { showApprovedCredits } from "../tools/show-approved-credits.ts";
import { filtersOf } from "./filters.tsx";

type Credit = ReturnType<typeof showApprovedCredits.output.view>["credits"][number];

const COLUMNS: readonly TableColumn<Credit>[] = [
  {
    label: "Request",
    cell: ({ request_id }) => <a href={`log?${new URLSearchParams({ request_id })}`}>{request_id}</a>,
  },
  { label: "Granted (UTC)", cell: ({ granted_at }) => showDate(granted_at) },
  { label: "Hotel", cell: ({ property }) => property },
  { label: "Booking", cell: ({ booking_id }) => booking_id },
  { label: "Asked by", cell: ({ asked_by }) => asked_by },
  { label: "Amount", isNumber: true, cell: ({ amount }) => showMoney(amount) },
];

export const approvedRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>().get("/approved", async (c) => {
  const filters = filtersOf(c, ["person_id", "currency", "property", "from", "to"]);
  const { approver, credits, is_cut } = await useTool(c.var.session, showApprovedCredits, filters);
  return page(
    c,
    {
      title: `Credits approved by ${approver}`,
      lead: "Granted in the report's period and not reversed. Each leads to its records.",
    },
    <Card>
      {is_cut && (
        <Notice tone="warn">These are the newest {credits.length}. Narrow the report to see others.</Notice>
      )}
      <Table
        rows={credits}
        columns={COLUMNS}
        empty={<Empty title="No credits">Widen the report's dates.</Empty>}
      />
    </Card>,
  );
});
