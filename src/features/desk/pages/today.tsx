import type { Child } from "hono/jsx";
import { Card, Empty, Facts, type Markup, Notice, Table } from "../../../engine/pages/components.tsx";
import { cookie, cookiesOf } from "../../../engine/pages/cookies.ts";
import { Field, Select } from "../../../engine/pages/fields.tsx";
import { showDate, showWhen, showWord } from "../../../engine/pages/format.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleContext, useTool } from "../../../engine/pages/session.ts";
import { DAY_MS } from "../../../kernel/dates.ts";
import { showMoney } from "../../../kernel/money.ts";
import { BookingStatusBadge, bookingPath } from "../../bookings/pages/index.ts";
import { checkPath, OpenEarlierNote } from "../../finance/pages/index.ts";
import { showToday } from "../tools/show-today.ts";

type Day = NonNullable<ReturnType<typeof showToday.output.view>["day"]>;

/** The hotel that a person last chose, so that they land on their own. */
const HOTEL_COOKIE = "hotel.";

export async function todayPage(c: ConsoleContext): Promise<Response> {
  const { session } = c.var;
  const { base, request, group } = session;
  const { property, date } = c.req.query();
  const show = (hotel: string | undefined): Promise<ReturnType<typeof showToday.output.view>> =>
    useTool(session, showToday, { property: hotel || null, date: date || null });
  const remembered = cookiesOf(request).get(HOTEL_COOKIE + group.groupId);
  const mayOpen = session.caller.properties?.includes(remembered ?? "") ?? true;
  const { day, hotels } = await show(property || (mayOpen ? remembered : undefined));
  if (day === null)
    return page(
      c,
      { title: "Today" },
      <Card>
        <Empty title="No hotels yet">An admin adds them under Hotels.</Empty>
      </Card>,
    );
  if (property)
    c.header("Set-Cookie", cookie(request, HOTEL_COOKIE + group.groupId, day.property, 30 * DAY_MS), {
      append: true,
    });

  const actions = (
    <form method="get" class="actions">
      {hotels.length > 1 && (
        <Select
          label="Hotel"
          name="property"
          options={Object.fromEntries(hotels.map(({ id, name }) => [id, name]))}
          value={day.property}
        />
      )}
      <Field label="Day" name="date" type="date" value={day.date} />
      <button type="submit">Show</button>
    </form>
  );
  const { counts, as_of, needs_you = [] } = day;
  const inbox = (path: string, count: number): Markup => (
    <a href={`${base}/${path}?property=${day.property}`}>{count}</a>
  );
  return page(
    c,
    { title: "Today", lead: `${day.name} · ${showDate(day.date)}`, actions },
    <>
      {as_of === null && (
        <Notice tone="warn">
          No bookings have been loaded for this hotel, so this page says nothing of its guests.
        </Notice>
      )}
      <Card title="At a glance" aside={as_of && <small>Bookings loaded {showWhen(as_of)}</small>}>
        <Facts
          of={{
            Arrivals: counts.arrivals,
            Departures: counts.departures,
            "In house tonight": counts.in_house,
            Waiting: inbox("requests", counts.waiting),
            "To post": inbox("requests/to-post", counts.to_post),
            ...managersFacts(day, base),
          }}
        />
      </Card>
      {needs_you.length > 0 && <Waiting title="Needs you" rows={needs_you} base={base} />}
      {day.waiting.length > 0 && <Waiting title="Waiting" rows={day.waiting} base={base} />}
      <Stays title="Arrivals" rows={day.arrivals} day={day} base={base} />
      <Stays title="Departures" rows={day.departures} day={day} base={base} />
    </>,
  );
}

/** The desk's view has none of these fields. */
function managersFacts(
  { property, credits_this_week: credits, failed_checks, open_earlier, unchecked }: Day,
  base: string,
): Record<string, Child> {
  if (!credits) return {};
  const failed = failed_checks.map((check) => (
    <a href={checkPath(base, { ...check, property })}>{showWord(check.check)} </a>
  ));
  const earlier = open_earlier.map((open) => (
    <p>
      <a href={checkPath(base, { ...open, property })}>{showWord(open.check)}</a>{" "}
      <OpenEarlierNote open={open} />
    </p>
  ));
  return {
    "Credits in 7 days": `${credits.count}, for ${showMoney(credits.amount)}`,
    "Failed checks": failed.length > 0 && failed,
    "Open from earlier days": earlier.length > 0 && earlier,
    "Not checked": unchecked.length > 0 && unchecked.map(showWord).join(", "),
  };
}

function Stays({
  title,
  rows,
  day,
  base,
}: {
  title: string;
  rows: readonly (Day["arrivals"][number] & Partial<Day["departures"][number]>)[];
  day: Day;
  base: string;
}): Markup {
  return (
    <Card title={title}>
      <Table
        rows={rows}
        empty={<p class="muted">None on this day.</p>}
        columns={[
          {
            label: "Guest",
            cell: ({ booking_id, guest_name }) => (
              <>
                <a href={bookingPath(base, { property: day.property, booking_id })}>{guest_name}</a>
                <small>{booking_id}</small>
              </>
            ),
          },
          { label: "Room", cell: ({ room }) => room ?? "–" },
          { label: "Status", cell: ({ status }) => <BookingStatusBadge status={status} /> },
          {
            label: "To know",
            cell: ({ special, owes }) =>
              [...(owes ? [`Owes ${showMoney(owes)}`] : []), ...special].map((line) => <div>{line}</div>),
          },
        ]}
      />
    </Card>
  );
}

function Waiting({ title, rows, base }: { title: string; rows: Day["waiting"]; base: string }): Markup {
  return (
    <Card title={title}>
      <Table
        rows={rows}
        columns={[
          {
            label: "Request",
            cell: ({ request_id, kind, amount }) => (
              <a href={`${base}/requests/${request_id}`}>
                {showWord(kind)} {amount && `of ${showMoney(amount)}`}
              </a>
            ),
          },
          {
            label: "Guest",
            cell: ({ guest_name, room }) => (
              <>
                {guest_name}
                {room && <small>Room {room}</small>}
              </>
            ),
          },
          {
            label: "Details",
            cell: ({ details, particulars, why_waiting }) => (
              <>
                {details}
                <small>{particulars}</small>
                <small>{why_waiting}</small>
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}
