import { Hono } from "hono";
import { AUDIT_STATUSES } from "../../../engine/audit/record.ts";
import { Card, Empty, type Markup, Notice, Pager, Table } from "../../../engine/pages/components.tsx";
import { csvDownload } from "../../../engine/pages/download.ts";
import { Field, Select } from "../../../engine/pages/fields.tsx";
import { showWhen, showWord } from "../../../engine/pages/format.ts";
import { orRefusal } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleContext, type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import { MAX_PAGE_SIZE } from "../../../kernel/paging.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { getAuditLog } from "../tools/get-audit-log.ts";
import { FilterForm, type Filters, filtersOf } from "./filters.tsx";
import { LOG_COLUMNS, type Log } from "./log-columns.tsx";

const FILTERS = ["from", "to", "person", "property", "booking_id", "tool", "status"];
const STATUSES = {
  "": "Any",
  ...Object.fromEntries(AUDIT_STATUSES.map((status) => [status, showWord(status)])),
};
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
    { title: "Audit log", lead: "Every call and change at your hotels, newest first.", refusal },
    <>
      {!(log instanceof Refusal) && <ChainStatus log={log} />}
      <LogFilters filters={filters} />
      {!(log instanceof Refusal) && <Records log={log} filters={filters} url={c.req.url} />}
    </>,
  );
}

async function downloadLog(c: ConsoleContext): Promise<Response> {
  const query = { ...filtersOf(c, FILTERS), limit: MAX_PAGE_SIZE };
  const records: Log["records"] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_CSV_PAGES; pages++) {
    const log = await useTool(c.var.session, getAuditLog, { ...query, cursor });
    records.push(...log.records);
    if (log.next_cursor === null) return csvDownload(c, "audit-log", records);
    cursor = log.next_cursor;
  }
  return csvDownload(c, `audit-log-newest-${records.length}`, records);
}

function ChainStatus({ log }: { log: Log }): Markup {
  if (!log.chain_intact) {
    return (
      <Notice tone="bad">
        <strong>The chain is broken at record {log.first_bad_seq}.</strong> Records from there on cannot be
        trusted. Ask the operator to verify an export against the signed checkpoints.
      </Notice>
    );
  }
  return (
    <Notice tone={log.unverified_records > 0 ? "info" : "good"}>
      The chain is intact through record {log.verified_through_seq}.
      {log.fully_verified_at && ` The whole log was last checked ${showWhen(log.fully_verified_at)}.`}
      {log.unverified_records > 0 && ` Newer records not checked yet: ${log.unverified_records}.`}
    </Notice>
  );
}

function LogFilters({ filters }: { filters: Filters }): Markup {
  return (
    <FilterForm filters={filters}>
      <Field label="From (UTC)" name="from" type="date" value={filters.from} />
      <Field label="To (UTC)" name="to" type="date" value={filters.to} />
      <Field label="Person" name="person" value={filters.person} placeholder="Email or subject" />
      <Field label="Hotel id" name="property" value={filters.property} />
      <Field label="Booking" name="booking_id" value={filters.booking_id} />
      <Field label="Tool" name="tool" value={filters.tool} />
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
