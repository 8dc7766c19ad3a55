import { BarChart, LineChart } from "../../../engine/pages/charts.tsx";
import { type Markup, Table, type TableColumn } from "../../../engine/pages/components.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import { showMoney } from "../../../kernel/money.ts";
import { type CredentialRole, ROLE_NAMES } from "../../../kernel/roles.ts";
import type { Chain } from "../tools/chain-view.ts";
import type { getControlReport } from "../tools/get-control-report.ts";

export type Report = ReturnType<typeof getControlReport.output.view>;
type ListName = Exclude<keyof Report, "from" | "to" | "cut_lists" | keyof Chain>;
type Row<Name extends ListName> = Report[Name][number];
type Sum = Row<"credits_by_person">;

export interface Links {
  approvedBy(row: Sum): string;
}

export interface ReportTable {
  readonly name: ListName;
  readonly title: string;
  readonly about: string;
  /** What it means when there are no rows. */
  readonly none: string;
  draw(report: Report, links: Links): Markup;
}

const MAX_BARS = 8;
const KINDS: Readonly<Record<string, string>> = { grant: "Role", key: "Key", oauth: "Connection" };

function table<Name extends ListName>(
  name: Name,
  spec: Pick<ReportTable, "title" | "about" | "none"> & {
    columns: readonly TableColumn<Row<Name>>[];
    /** A last column, which leads on from each row. */
    onward?: (links: Links) => TableColumn<Row<Name>>;
    Chart?: (props: { rows: readonly Row<Name>[] }) => Markup;
  },
): ReportTable {
  const { columns, onward, Chart, ...words } = spec;
  const draw = (report: Report, links: Links): Markup => (
    <>
      {Chart && <Chart rows={report[name]} />}
      <Table<Row<Name>> rows={report[name]} columns={onward ? [...columns, onward(links)] : columns} />
    </>
  );
  return { name, ...words, draw };
}

/** One chart for each currency, since their amounts do not compare. */
function SumCharts({ rows }: { rows: readonly Sum[] }): Markup {
  return (
    <div class="columns">
      {[...Map.groupBy(rows, ({ total }) => total.currency)].map(([currency, sums]) => (
        <BarChart
          title={sums.length > MAX_BARS ? `The ${MAX_BARS} largest in ${currency}` : `Totals in ${currency}`}
          bars={sums.slice(0, MAX_BARS).map(({ person, total }) => ({
            label: person,
            value: Number(total.amount),
            shown: showMoney(total),
          }))}
        />
      ))}
    </div>
  );
}

function WeekChart({ rows }: { rows: readonly Row<"weeks">[] }): Markup {
  return (
    <LineChart
      title="Per week"
      labels={rows.map(({ monday }) => showDate(monday))}
      series={[
        { name: "Denials", values: rows.map(({ denials }) => denials) },
        { name: "Guard removals", values: rows.map(({ removals }) => removals) },
      ]}
    />
  );
}

function person(label: string): TableColumn<{ person: string }> {
  return { label, cell: (row) => row.person };
}

function figure<Key extends string>(label: string, key: Key): TableColumn<Record<Key, number>> {
  return { label, isNumber: true, cell: (row) => row[key] };
}

function amount<Key extends string>(label: string, key: Key): TableColumn<Record<Key, Sum["total"]>> {
  return { label, isNumber: true, cell: (row) => showMoney(row[key]) };
}

const hotel: TableColumn<{ property: string }> = { label: "Hotel", cell: (row) => row.property };
const booking: TableColumn<{ booking_id: string | null }> = {
  label: "Booking",
  cell: (row) => row.booking_id,
};
const total = amount("Total", "total");
const credits = figure("Credits", "count");

const accessColumns: readonly TableColumn<Row<"dormant_access">>[] = [
  person("Person"),
  { label: "Role", cell: ({ role }) => ROLE_NAMES[role as CredentialRole] },
  { label: "Access", cell: ({ kind, credential }) => `${KINDS[kind]} ${credential ?? ""}` },
  { label: "Last used", cell: ({ last_used_at }) => (last_used_at ? showDate(last_used_at) : "Never") },
];

export const REPORT_TABLES: readonly ReportTable[] = [
  table("credits_by_person", {
    title: "Credits by person",
    about: "Granted and not reversed, by who asked.",
    none: "No credit was granted in this period.",
    Chart: SumCharts,
    columns: [person("Person"), credits, total],
  }),
  table("credits_by_approver", {
    title: "Credits by approver",
    about: "A credit that needed two approvers counts for both.",
    none: "No manager approved a credit in this period.",
    Chart: SumCharts,
    columns: [person("Approver"), credits, total],
    onward: ({ approvedBy }) => ({
      label: "Details",
      cell: (row) => (
        <a href={approvedBy(row)}>
          Show credits
          <span class="unseen">
            {" "}
            in {row.total.currency} that {row.person} approved
          </span>
        </a>
      ),
    }),
  }),
  table("near_booking_limit", {
    title: "Just under the booking limit",
    about: "People who granted within 10% of their limit on two or more bookings.",
    none: "Nobody came this close more than once.",
    columns: [person("Person"), hotel, amount("Limit", "limit"), figure("Bookings", "count"), total],
  }),
  table("near_day_limit", {
    title: "Just under the daily limit",
    about: "People who granted within 10% of their limit on two or more business days.",
    none: "Nobody came this close more than once.",
    columns: [person("Person"), hotel, amount("Limit", "limit"), figure("Days", "count"), total],
  }),
  table("split_credits", {
    title: "Split credits",
    about: "Several credits that one person asked for on one booking.",
    none: "Nobody gave one booking more than one credit.",
    columns: [person("Person"), hotel, booking, credits, total],
  }),
  table("unposted_credits", {
    title: "Granted but not posted",
    about: "Not marked as posted in the PMS as of now, oldest first.",
    none: "No granted credit is waiting to be posted.",
    columns: [
      { label: "Request", cell: (row) => row.request_id },
      hotel,
      booking,
      person("Granted by"),
      amount("Amount", "amount"),
      figure("Days old", "days"),
    ],
  }),
  table("weeks", {
    title: "Denials and guard removals",
    about: "Calls that were denied, and instructions that the guard took out of results.",
    none: "The period has no weeks.",
    Chart: WeekChart,
    columns: [
      { label: "Week of", cell: ({ monday }) => showDate(monday) },
      figure("Denials", "denials"),
      figure("Removals", "removals"),
    ],
  }),
  table("dormant_access", {
    title: "Dormant access",
    about: "Roles, keys and connections unused for 30 days or more. An admin can end them.",
    none: "No access has been idle that long.",
    columns: [...accessColumns, figure("Days idle", "days")],
  }),
  table("keys_to_rotate", {
    title: "Keys due for rotation",
    about: "Working keys that are 90 days old or more. The operator rotates them.",
    none: "No key is that old.",
    columns: [...accessColumns, figure("Days old", "days")],
  }),
];
