import { Hono } from "hono";
import { Badge, Card, Empty, type Markup, Pager, Table } from "../../../engine/pages/components.tsx";
import { Field, Select } from "../../../engine/pages/fields.tsx";
import { showDate, showWhen } from "../../../engine/pages/format.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import { showMoney } from "../../../kernel/money.ts";
import { BookingStatusBadge, bookingPath } from "../../bookings/pages/index.ts";
import { listBookings } from "../tools/list-bookings.ts";

type Found = ReturnType<typeof listBookings.output.view>["bookings"];

const VIEWS = { "": "All bookings", arrivals: "Arrivals", in_house: "In house", departures: "Departures" };

export const searchRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>().get("/", async (c) => {
  const { session } = c.var;
  const [query, view, date, cursor] = ["query", "view", "date", "cursor"].map(
    (name) => c.req.query(name)?.trim() || undefined,
  );
  // A day alone means "In house", unless the person has chosen "All bookings".
  const isAll = c.req.query("view") === "";
  const { bookings, next_cursor, as_of } = await useTool(session, listBookings, {
    query,
    view,
    date: isAll ? null : date,
    cursor,
  });
  return page(
    c,
    { title: "Bookings", lead: "Find a stay to see its credits and requests, or to make a guest link." },
    <Card>
      <search>
        <form class="actions">
          <Field
            type="search"
            name="query"
            label="Name, room, id, phone or email"
            value={query}
            maxlength={254}
          />
          <Select
            name="view"
            label="Show"
            options={VIEWS}
            value={isAll ? "" : (view ?? (date && "in_house"))}
          />
          <Field type="date" name="date" label="Day, if not today" value={date} />
          <button type="submit" class="primary">
            Search
          </button>
        </form>
      </search>
      <Results bookings={bookings} base={session.base} asOf={as_of} />
      <Pager url={c.req.url} cursor={next_cursor} />
    </Card>,
  );
});

function Results({ bookings, base, asOf }: { bookings: Found; base: string; asOf: string | null }): Markup {
  const empty = asOf ? (
    <Empty title="No booking matches">
      Every word must match. Try the surname alone, or show all bookings. They were last loaded{" "}
      {showWhen(asOf)}.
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
              <small>{`${booking.booking_id} · ${booking.property_name}`}</small>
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
          label: "Notes",
          cell: ({ has_notes, notes }) =>
            notes ? (
              <small class="clamped">{notes}</small>
            ) : (
              has_notes && <Badge tone="info">Has notes</Badge>
            ),
        },
        {
          label: "Credits",
          isNumber: true,
          cell: ({ credits_so_far }) => credits_so_far && showMoney(credits_so_far),
        },
      ]}
    />
  );
}
