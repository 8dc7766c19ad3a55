import { Badge, Card, type Markup, Table } from "../../../engine/pages/components.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import { showMoney } from "../../../kernel/money.ts";
import { type CheckRow, checkPath } from "./status.tsx";

type Open = NonNullable<CheckRow["open_earlier"]>;

function showDays(days: number): string {
  return days === 1 ? "1 day" : `${days} days`;
}

export function OpenEarlierNote({ open }: { open: Open }): Markup {
  return (
    <>
      <Badge tone="bad">{open.count} open earlier</Badge>{" "}
      <small>
        {showMoney(open.difference)}, {open.count > 1 && "up to "}
        {showDays(open.age_days)} old
      </small>
    </>
  );
}

export function EarlierDays({ row, base }: { row: CheckRow; base: string }): Markup | null {
  const { open_earlier: open, looked_back: looked } = row;
  if (looked === null) return null;
  const exceptions = row.earlier_exceptions ?? [];
  return (
    <Card title="Earlier days" aside={open && <OpenEarlierNote open={open} />}>
      <Table
        rows={exceptions}
        empty={<p>Nothing is open from the days that were checked.</p>}
        columns={[
          {
            label: "Date",
            cell: ({ since, date }) => <a href={checkPath(base, { ...row, date })}>{showDate(since)}</a>,
          },
          { label: "Age", cell: ({ age_days }) => showDays(age_days) },
          { label: "Amount", cell: ({ amount }) => showMoney(amount) },
          { label: "Exception", cell: ({ description }) => description },
        ]}
      />
      {open && open.count > exceptions.length && <p>These are the oldest {exceptions.length}.</p>}
      <small>
        This covers {showDate(looked.from)} to {showDate(looked.to)}, and nothing older.
        {looked.unchecked_days > 0 && ` ${showDays(looked.unchecked_days)} of that could not be checked.`}
      </small>
    </Card>
  );
}
