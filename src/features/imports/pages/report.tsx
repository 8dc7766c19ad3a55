import { causesOf } from "../../../engine/importing/causes.ts";
import { describeMapping } from "../../../engine/importing/mapping.ts";
import type { ImportReport, Remark } from "../../../engine/importing/report.ts";
import { Card, Facts, type Markup, Notice, Table } from "../../../engine/pages/components.tsx";
import { showMoney } from "../../../kernel/money.ts";
import type { Outcome } from "./upload.ts";

const MAX_CAUSES_SHOWN = 30;
const DATE_ORDERS = { dmy: "Day first", mdy: "Month first" };

const count = (number: number): string => number.toLocaleString("en");

/** It sits inside the upload's form, so that its button sends the same file and choices again. */
export function Report({ fileName, report, isWritten }: Outcome): Markup {
  return (
    <Card title={`${isWritten ? "Imported" : "Preview of"} ${fileName}`}>
      <div class="stack">
        {isWritten && <Ending report={report} />}
        {report.error && <Notice tone="bad">Some rows are bad, so nothing was written.</Notice>}
        <Facts
          of={{
            Hotel: report.hotels.map(({ name }) => name).join(", ") || null,
            New: count(report.created),
            Changed: count(report.updated),
            Unchanged: count(report.unchanged),
            "Bad rows": count(report.rejected.length),
            "Control total": controlTotal(report),
          }}
        />
        <Reading report={report} />
        <Remarks title="Bad rows" remarks={report.rejected} />
        <Remarks title="Warnings" remarks={report.warnings} />
        {!isWritten && <NextStep report={report} />}
      </div>
    </Card>
  );
}

function Ending({ report: { rejected, created, updated, unchanged } }: { report: ImportReport }): Markup {
  if (rejected.length === 0) return <Notice tone="good">The import is complete.</Notice>;
  const rows = rejected.length === 1 ? "1 row was" : `${count(rejected.length)} rows were`;
  const rest = created + updated + unchanged === 0 ? "Nothing was imported." : "The others are imported.";
  return (
    <Notice tone="warn">
      {rows} left out. {rest} Put the causes below right, and import the file again.
    </Notice>
  );
}

function controlTotal({ control_totals }: ImportReport): string | null {
  const totals = Object.entries(control_totals).map(([currency, amount]) => showMoney({ currency, amount }));
  return totals.join(" and ") || null;
}

function Reading({ report }: { report: ImportReport }): Markup {
  const skipped = Object.entries(report.skipped).map(([cause, rows]) => `${cause}: ${count(rows)}`);
  return (
    <>
      <h3>How the file was read</h3>
      <Facts
        of={{
          Layout: report.layout,
          Format: report.format,
          Sheet: report.sheet,
          Dates: report.date_order && DATE_ORDERS[report.date_order],
          "Rows skipped": skipped.join(", ") || null,
          "Columns dropped": report.ignored_columns.join(", ") || "None",
          "Remembered choices used":
            report.recalled_mapping && describeMapping(report.recalled_mapping).join("; "),
          "Now remembered":
            report.saved_mapping && (describeMapping(report.saved_mapping).join("; ") || "Nothing"),
        }}
      />
    </>
  );
}

function Remarks({ title, remarks }: { title: string; remarks: readonly Remark[] }): Markup | null {
  if (remarks.length === 0) return null;
  const causes = causesOf(remarks);
  const unshown = causes.length - MAX_CAUSES_SHOWN;
  return (
    <>
      <h3>{title}</h3>
      <Table
        rows={causes.slice(0, MAX_CAUSES_SHOWN)}
        columns={[
          {
            label: "Rows",
            cell: (cause) => (
              <>
                {cause.rows}
                {cause.count > 1 && <small>{count(cause.count)} rows</small>}
              </>
            ),
          },
          { label: "Cause", cell: ({ reason }) => reason },
        ]}
      />
      {unshown > 0 && (
        <p>
          And {count(unshown)} more causes. <code>hotel-tools import --dry-run --json</code> lists them all.
        </p>
      )}
    </>
  );
}

function NextStep({ report: { created, updated, unchanged, rejected } }: { report: ImportReport }): Markup {
  const isClean = rejected.length === 0;
  if (!isClean && created + updated + unchanged === 0) {
    return <p>No row can be imported. Correct the file or the choices, and preview it again.</p>;
  }
  return (
    <>
      <p class="muted">
        Nothing has been written yet.
        <noscript> The server keeps no copy of the file, so choose it again above.</noscript>
      </p>
      <div class="actions">
        <button type="submit" class="primary" name="step" value={isClean ? "import" : "import_good_rows"}>
          {isClean ? "Import" : "Import the good rows"}
        </button>
      </div>
    </>
  );
}
