import { Hono } from "hono";
import { Card, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { Field } from "../../../engine/pages/fields.tsx";
import { orRefusal } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { getControlReport } from "../tools/get-control-report.ts";
import { auditDownload, ChainStatus, VerifyNow } from "./chain.tsx";
import { FilterForm, filtersOf } from "./filters.tsx";
import { type Links, REPORT_TABLES, type Report, type ReportTable } from "./report-tables.tsx";

const FILTERS = ["property", "from", "to"];

export const reportRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>().get("/", async (c) => {
  const { session } = c.var;
  const filters = filtersOf(c, FILTERS);
  const result = await orRefusal(useTool(session, getControlReport, filters));
  const [report, refusal] = result instanceof Refusal ? [undefined, result] : [result, undefined];
  const shown = { ...filters, ...(report && { from: report.from, to: report.to }) };
  const csvPath = (name: string): string => `${session.base}/audit/${name}.csv?${new URLSearchParams(shown)}`;
  const approvedBy: Links["approvedBy"] = ({ person_id, total }) =>
    `${session.base}/audit/approved?${new URLSearchParams({ ...shown, person_id, currency: total.currency })}`;
  return page(
    c,
    {
      title: "Control report",
      lead: "A finding is a reason to look, not proof of misuse.",
      actions: <VerifyNow base={session.base} />,
      refusal,
    },
    <>
      {report && <ChainStatus chain={report} />}
      <FilterForm filters={filters}>
        <Field label="From (UTC)" name="from" type="date" value={shown.from} />
        <Field label="To (UTC)" name="to" type="date" value={shown.to} />
        <Field label="Hotel id" name="property" value={filters.property} placeholder="All your hotels" />
      </FilterForm>
      {report &&
        REPORT_TABLES.map((table) => (
          <TableCard table={table} report={report} csv={csvPath(table.name)} links={{ approvedBy }} />
        ))}
    </>,
  );
});

for (const { name } of REPORT_TABLES) {
  reportRoutes.get(`/${name}.csv`, async (c) => {
    const report = await useTool(c.var.session, getControlReport, filtersOf(c, FILTERS));
    const cut = report.cut_lists.includes(name) ? `-first-${report[name].length}` : "";
    return auditDownload(c, `${name}-${report.from}-to-${report.to}${cut}`, report[name], report);
  });
}

function TableCard({
  table,
  report,
  csv,
  links,
}: {
  table: ReportTable;
  report: Report;
  csv: string;
  links: Links;
}): Markup {
  const { name, title, about, none, draw } = table;
  const rows = report[name].length;
  const download = (
    <a href={csv}>
      Download CSV<span class="unseen"> of {title}</span>
    </a>
  );
  return (
    <Card title={title} aside={rows > 0 && download}>
      <p class="muted">{about}</p>
      {report.cut_lists.includes(name) && (
        <Notice tone="warn">
          There are more than the {rows} rows shown. Narrow the report to see others.
        </Notice>
      )}
      {rows > 0 ? draw(report, links) : <p>{none}</p>}
    </Card>
  );
}
