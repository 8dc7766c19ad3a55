import { Hono } from "hono";
import {
  Badge,
  Card,
  Empty,
  type Markup,
  Table,
  type TableColumn,
} from "../../../engine/pages/components.tsx";
import { Field, Select } from "../../../engine/pages/fields.tsx";
import { showDate, showWhen, showWord } from "../../../engine/pages/format.ts";
import { page } from "../../../engine/pages/layout.tsx";
import {
  type ConsoleContext,
  type ConsoleEnv,
  type Pages,
  type Section,
  useTool,
} from "../../../engine/pages/session.ts";
import { addDays, daysBetween, WEEKDAYS, weekdayOf } from "../../../kernel/dates.ts";
import { showAllotments } from "../tools/show-allotments.ts";
import { receiptRoutes } from "./receipt.tsx";

export { Booked, ENDED_TITLES, NotPaidBack } from "./guest.tsx";

type Night = ReturnType<typeof showAllotments.output.view>["nights"][number];
type RoomType = readonly [name: string, nights: readonly Night[]];

const allotmentsSection: Section = {
  path: "/allotments",
  rank: 40,
  links: [{ label: "Allotments", path: "/allotments" }],
  roles: ["manager", "front_desk"],
  routes: new Hono<ConsoleEnv>().get("/", allotmentsPage),
};

export const pages: Pages = { sections: [allotmentsSection], open: receiptRoutes };

async function allotmentsPage(c: ConsoleContext): Promise<Response> {
  const asked = { property: c.req.query("property") || undefined, from: c.req.query("from") || undefined };
  const { hotels, property, from, nights, as_of } = await useTool(c.var.session, showAllotments, asked);
  const names = Object.fromEntries(hotels.map((hotel) => [hotel.property, hotel.name]));
  const weeks = Map.groupBy(nights, ({ date }) =>
    addDays(date, -(daysBetween(from, date) % WEEKDAYS.length)),
  );
  return page(
    c,
    {
      title: "Allotments",
      lead: "The rooms set aside for assistants to sell, night by night. A room on hold counts as sold.",
    },
    <>
      <Card title={names[property]} aside={as_of && <span class="muted">Imported {showWhen(as_of)}</span>}>
        <form class="actions">
          <Select name="property" label="Hotel" options={names} value={property} />
          <Field type="date" name="from" label="Four weeks from" value={from} />
          <button type="submit" class="primary">
            Show
          </button>
        </form>
        {nights.length === 0 && (
          <Empty title="No rooms set aside in these weeks">
            An admin can import allotments on the Data page.
          </Empty>
        )}
      </Card>
      {[...weeks].map(([start, itsNights]) => (
        <Week start={start} nights={itsNights} />
      ))}
    </>,
  );
}

function Week({ start, nights }: { start: string; nights: readonly Night[] }): Markup {
  const roomTypes = [...Map.groupBy(nights, (night) => night.room_type)];
  const days = WEEKDAYS.map((_, offset) => nightColumn(addDays(start, offset)));
  return (
    <Card title={`Week from ${showDate(start)}`}>
      <Table<RoomType> rows={roomTypes} columns={[{ label: "Room type", cell: ([name]) => name }, ...days]} />
    </Card>
  );
}

function nightColumn(date: string): TableColumn<RoomType> {
  return {
    label: `${showWord(weekdayOf(date))} ${new Date(date).getUTCDate()}`,
    cell([, nights]) {
      const night = nights.find((one) => one.date === date);
      if (night === undefined) return "–";
      return (
        <>
          <RoomsLeft night={night} />
          <small>{`${night.sold} of ${night.set_aside} sold`}</small>
          <NightTerms night={night} />
        </>
      );
    },
  };
}

function RoomsLeft({ night: { left, set_aside } }: { night: Night }): Markup {
  if (left < 0) return <Badge tone="bad">{`${-left} oversold`}</Badge>;
  if (left === 0) return <Badge tone="warn">{set_aside === 0 ? "Closed" : "Sold out"}</Badge>;
  return <>{`${left} left`}</>;
}

function NightTerms({
  night: { refundable, free_cancellation_days: days },
}: {
  night: Night;
}): Markup | null {
  if (refundable === false) return <small>Not refundable</small>;
  if (days === null) return null;
  return (
    <small>
      {days === 0
        ? "Free to cancel until arrival"
        : `Free to cancel ${days} ${days === 1 ? "day" : "days"} ahead`}
    </small>
  );
}
