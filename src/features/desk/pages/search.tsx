import { Hono } from "hono";
import { Card, Empty, type Markup, Pager, Table } from "../../../engine/pages/components.tsx";
import { Field, Select } from "../../../engine/pages/fields.tsx";
import { showDate, showMoney } from "../../../engine/pages/format.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import { BookingStatusBadge, bookingPath } from "../../bookings/pages/index.ts";
import { listBookings } from "../tools/list-bookings.ts";

type Found = ReturnType<typeof listBookings.output.view>["bookings"];

const VIEWS = { "": "All bookings", arrivals: "Arrivals", in_house: "In house", departures: "Departures" };

export const searchRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>().get("/", async (c) => {
  const { session } = c.var;
  const [query, view, date, cursor] = ["query", "view", "date", "cursor"].map(
    (name) => c.req.query(name)?.trim() || undefined,
  );
  const { bookings, next_cursor } = await useTool(session, listBookings, { query, view, date, cursor });
  return page(
    c,
    { title: "Bookings", lead: "Find a stay to see its credits and requests, or to make a guest link." },
    <Card>
      <search>
        <form class="actions">
          <Field
            type="search"
            name="query"
            label="Name, room, email or reference"
            value={query}
            maxlength={254}
          />
          <Select name="view" label="Show" options={VIEWS} value={view ?? (date && "in_house")} />
          <Field type="date" name="date" label="Day, if not today" value={date} />
          <button type="submit" class="primary">
            Search
          </button>
        </form>
      </search>
      <Results bookings={bookings} base={session.base} isFiltered={Boolean(query ?? view ?? date)} />
      <Pager url={c.req.url} cursor={next_cursor} />
    </Card>,
  );
});

function Results({
  bookings,
  base,
  isFiltered,
}: {
  bookings: Found;
  base: string;
  isFiltered: boolean;
}): Markup {
  const empty = isFiltered ? (
    <Empty title="No booking matches">
      Every word must match. Try the surname alone, or show all bookings.
    </Empty>
  ) : (
    <Empty title="No bookings yet">They appear once your group imports them from its PMS.</Empty>
  );
  return (
    <Table
      rows={bookings}
      empty={empty}
      columns={[
        {
          label: "Guest",
          cell: (booking) => (
            <>
              <a href={bookingPath(base, booking)}>{booking.guest_name}</a>
              <small>{`${booking.booking_id} · ${booking.property}`}</small>
            </>
          ),
        },
        { label: "Room", cell: ({ room }) => room ?? "–" },
        {
          label: "Stay",
          cell: ({ check_in, check_out }) => `${showDate(check_in)} – ${showDate(check_out)}`,
        },
        { label: "Status", cell: ({ status }) => <BookingStatusBadge status={status} /> },
        {
          label: "Credits",
          isNumber: true,
          cell: ({ credits_so_far }) => credits_so_far && showMoney(credits_so_far),
        },
      ]}
    />
  );
}
