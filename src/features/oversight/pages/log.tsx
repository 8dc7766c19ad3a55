import { Hono } from "hono";
import { AUDIT_STATUSES } from "../../../engine/audit/record.ts";
import { allOf } from "../../../engine/feature.ts";
import { Card, Empty, type Markup, Pager, Table } from "../../../engine/pages/components.tsx";
import { Field, Select } from "../../../engine/pages/fields.tsx";
import { showWord } from "../../../engine/pages/format.ts";
import { orRefusal } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleContext, type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import type { Services } from "../../../engine/services.ts";
import { MAX_PAGE_SIZE } from "../../../kernel/paging.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { getAuditLog } from "../tools/get-audit-log.ts";
import { auditDownload, ChainStatus, VerifyNow } from "./chain.tsx";
import { FilterForm, type Filters, filtersOf } from "./filters.tsx";
import { LOG_COLUMNS, type Log } from "./log-columns.tsx";

const FILTERS = ["from", "to", "person", "property", "booking_id", "request_id", "tool", "status"];
const STATUSES = {
  "": "Any",
  ...Object.fromEntries(AUDIT_STATUSES.map((status) => [status, showWord(status)])),
};
/** Acts that no catalogue lists, and that an auditor looks for. */
const CONSOLE_ACTS = ["approve_request", "reverse_credit", "sign_in"];
const PAGE_SIZE = 50;
/** Each page of a download is one recorded call. */
const MAX_CSV_PAGES = 10;

export const logRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>()
  .get("/log", showLog)
  .get("/log.csv", downloadLog);

async function showLog(c: ConsoleContext): Promise<Response> {
  const filters = filtersOf(c, FILTERS);
  const paging = { limit: PAGE_SIZE, ...filtersOf(c, ["cursor"]) };
  const log = await orRefusal(useTool(c.var.session, getAuditLog, { ...filters, ...paging }));
  const refusal = log instanceof Refusal ? log : undefined;
  return page(
    c,
    {
      title: "Audit log",
      lead: "Every call and change at your hotels, newest first.",
      actions: <VerifyNow base={c.var.session.base} />,
      refusal,
    },
    <>
      {!(log instanceof Refusal) && <ChainStatus chain={log} />}
      <LogFilters filters={filters} tools={toolNames(c.var.session.services)} />
      {!(log instanceof Refusal) && <Records log={log} filters={filters} url={c.req.url} />}
    </>,
  );
}

async function downloadLog(c: ConsoleContext): Promise<Response> {
  const query = { ...filtersOf(c, FILTERS), limit: MAX_PAGE_SIZE };
  const records: Log["records"] = [];
  let cursor: string | undefined;
  for (let pages = 1; ; pages++) {
    const log = await useTool(c.var.session, getAuditLog, { ...query, cursor });
    records.push(...log.records);
    if (log.next_cursor === null) return auditDownload(c, "audit-log", records, log);
    if (pages === MAX_CSV_PAGES) return auditDownload(c, `audit-log-newest-${records.length}`, records, log);
    cursor = log.next_cursor;
  }
}

function toolNames({ catalogue, features }: Services): string[] {
  const named = [...catalogue.tools, ...allOf(features, "operations"), ...allOf(features, "jobs")];
  return [...new Set([...named.map(({ name }) => name), ...CONSOLE_ACTS])].sort();
}

function LogFilters({ filters, tools }: { filters: Filters; tools: readonly string[] }): Markup {
  return (
    <FilterForm filters={filters}>
      <Field label="From (UTC)" name="from" type="date" value={filters.from} />
      <Field label="To (UTC)" name="to" type="date" value={filters.to} />
      <Field label="Person" name="person" value={filters.person} placeholder="Email or subject" />
      <Field label="Hotel id" name="property" value={filters.property} />
      <Field label="Booking" name="booking_id" value={filters.booking_id} />
      <Field label="Request" name="request_id" value={filters.request_id} />
      <Field label="Tool" name="tool" value={filters.tool} list="tool-names" />
      <datalist id="tool-names">
        {tools.map((name) => (
          <option value={name} />
        ))}
      </datalist>
      <Select label="Status" name="status" options={STATUSES} value={filters.status} />
    </FilterForm>
  );
}

function Records({ log, filters, url }: { log: Log; filters: Filters; url: string }): Markup {
  const download = <a href={`log.csv?${new URLSearchParams(filters)}`}>Download CSV</a>;
  const empty =
    log.next_cursor === null ? (
      <Empty title="No records match">
        Widen the dates or clear a filter. You see only records about your hotels.
      </Empty>
    ) : (
      <Empty title="No match in this part of the log">The next page searches older records.</Empty>
    );
  return (
    <Card
      title={`Records: ${log.total_count}${log.total_count_capped ? " or more" : ""}`}
      aside={log.records.length > 0 && download}
    >
      {(log.total_count_capped || log.total_count > MAX_CSV_PAGES * MAX_PAGE_SIZE) && (
        <p class="muted">A download holds at most the newest {MAX_CSV_PAGES * MAX_PAGE_SIZE}.</p>
      )}
      <Table
        rows={log.records.map((record) => ({
          ...record,
          reason: log.credits.find(({ request_id }) => request_id === record.request)?.reason,
        }))}
        columns={LOG_COLUMNS}
        empty={empty}
      />
      <Pager url={url} cursor={log.next_cursor} />
    </Card>
  );
}
