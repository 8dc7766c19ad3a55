import {
  Card,
  Empty,
  type Markup,
  Pager,
  Table,
  type TableColumn,
} from "../../../engine/pages/components.tsx";
import { Field } from "../../../engine/pages/fields.tsx";
import { showDate, showWord } from "../../../engine/pages/format.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleContext, partsAt, useTool } from "../../../engine/pages/session.ts";
import { showMoney } from "../../../kernel/money.ts";
import { CHECK_NAMES } from "../rules/findings.ts";
import { CHART_DAYS, showDashboard } from "../tools/show-dashboard.ts";
import { OpenEarlierNote } from "./earlier.tsx";
import { AskCopilot, CheckBadge, type CheckRow, checkPath } from "./status.tsx";
import { TRADING_COLUMNS, TradingCharts } from "./trading.tsx";

type HotelRow = ReturnType<typeof showDashboard.output.view>["hotels"][number];

export async function dashboardPage(c: ConsoleContext): Promise<Response> {
  const { session } = c.var;
  const { base } = session;
  const { date, cursor, hotel: chosen } = c.req.query();
  const asked = { ...(date && { date }), ...(cursor && { cursor }) };
  const { headline, hotels, next_cursor } = await useTool(session, showDashboard, asked);
  const checks = hotels.flatMap((hotel) => hotel.checks);
  const charted =
    hotels.find(({ report }) => report.property === chosen) ??
    hotels.find((hotel) => hotel.checks.some(({ status }) => status === "fail")) ??
    hotels[0];

  const chartLink = ({ name, report }: HotelRow): Markup => {
    const query = new URLSearchParams({ ...c.req.query(), hotel: report.property });
    return (
      <>
        <a href={`?${query}#charts`}>{name}</a>
        <small>{showDate(report.date)}</small>
      </>
    );
  };
  const actions = (
    <div class="actions">
      <form method="get" class="date-form">
        <Field label="Business date" name="date" type="date" value={date || sharedDate(checks)} />
        <button type="submit">Show</button>
      </form>
      {await partsAt("morning checks", session)}
    </div>
  );
  const columns: TableColumn<HotelRow>[] = [
    { label: "Hotel", cell: chartLink },
    ...CHECK_NAMES.map((name, place) => ({
      label: showWord(name),
      cell: ({ checks }: HotelRow) => checks[place] && <CheckCell row={checks[place]} base={base} />,
    })),
  ];
  const tradingColumns = TRADING_COLUMNS.map((column) => ({
    ...column,
    cell: ({ report }: HotelRow) => column.cell(report),
  }));
  return page(
    c,
    { title: "Morning checks", lead: headline, actions },
    <>
      <Card title="Checks">
        <Table
          rows={hotels}
          columns={columns}
          empty={<Empty title="No hotels yet">An admin adds hotels and imports their data.</Empty>}
        />
      </Card>
      {charted && (
        <>
          <Card title="Trading">
            <Table rows={hotels} columns={[{ label: "Hotel", cell: chartLink }, ...tradingColumns]} />
          </Card>
          <div id="charts">
            <Card
              title={`${charted.name}, ${CHART_DAYS} days`}
              aside={<AskCopilot base={base} topic={{ ...charted.report, check: null }} />}
            >
              <TradingCharts report={charted.report} />
            </Card>
          </div>
        </>
      )}
      <Pager url={c.req.url} cursor={next_cursor} />
    </>,
  );
}

/** Hotels in different time zones may have closed different days. */
function sharedDate(checks: readonly CheckRow[]): string | undefined {
  const [first, ...others] = new Set(checks.map(({ date }) => date));
  return others.length === 0 ? first : undefined;
}

function CheckCell({ row, base }: { row: CheckRow; base: string }): Markup {
  const { status, difference, to_post_count, check, property_name } = row;
  return (
    <a class="check" href={checkPath(base, row)}>
      <span class="unseen">
        {showWord(check)} at {property_name}:{" "}
      </span>
      <CheckBadge status={status} />
      {difference && <small>{showMoney(difference)}</small>}
      {to_post_count > 0 && <small>{to_post_count} to post</small>}
      {row.open_earlier && <OpenEarlierNote open={row.open_earlier} />}
    </a>
  );
}
