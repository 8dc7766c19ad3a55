import { LineChart } from "../../../engine/pages/charts.tsx";
import { type Markup, Table, type TableColumn } from "../../../engine/pages/components.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import { showMoney } from "../../../kernel/money.ts";
import type { showDashboard } from "../tools/show-dashboard.ts";

export type Report = ReturnType<typeof showDashboard.output.view>["hotels"][number]["report"];
type Day = NonNullable<Report["series"]>[number];
type MoneyField = "adr" | "revpar" | "room_revenue" | "food_beverage_revenue";

const UNKNOWN = "Unknown";
const SOURCES: Readonly<Record<string, string>> = { pms_statistics: "PMS statistics", bookings: "Bookings" };
const MONEY_LABELS: Readonly<Record<MoneyField, string>> = {
  adr: "ADR",
  revpar: "RevPAR",
  room_revenue: "Rooms",
  food_beverage_revenue: "Food and beverage",
};

export const TRADING_COLUMNS: readonly TableColumn<Day>[] = [
  { label: "From", cell: ({ basis }) => SOURCES[basis ?? ""] ?? "No data" },
  {
    label: "Occupancy",
    isNumber: true,
    cell: ({ occupancy_percent }) =>
      occupancy_percent === null ? UNKNOWN : `${occupancy_percent.toFixed(1)}%`,
  },
  ...Object.entries(MONEY_LABELS).map(([field, label]) => ({
    label,
    isNumber: true as const,
    cell(day: Day): string {
      const amount = day[field as MoneyField];
      return amount === null ? UNKNOWN : showMoney(amount);
    },
  })),
];

export function TradingCharts({ report }: { report: Report }): Markup {
  const days = report.series ?? [];
  const labels = days.map(({ date }) => showDate(date));
  const currency = days.find((day) => day.room_revenue)?.room_revenue?.currency ?? "";
  const moneyChart = (title: string, ...fields: MoneyField[]): Markup => (
    <LineChart
      title={title}
      labels={labels}
      series={fields.map((field) => ({
        name: MONEY_LABELS[field],
        values: days.map((day) => day[field] && Number(day[field].amount)),
      }))}
      show={(value) => showMoney({ amount: value.toFixed(0), currency })}
    />
  );
  return (
    <>
      <div class="charts">
        <LineChart
          title="Occupancy"
          labels={labels}
          series={[{ name: "Sold", values: days.map((day) => day.occupancy_percent) }]}
          show={(value) => `${value}%`}
        />
        {moneyChart("Rate", "adr", "revpar")}
        {moneyChart("Revenue", "room_revenue", "food_beverage_revenue")}
      </div>
      <details>
        <summary>The figures</summary>
        <Table
          rows={days.toReversed()}
          columns={[{ label: "Date", cell: ({ date }) => showDate(date) }, ...TRADING_COLUMNS]}
        />
      </details>
    </>
  );
}
