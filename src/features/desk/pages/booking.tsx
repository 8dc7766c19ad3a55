import { Hono } from "hono";
import { Badge, Card, Empty, Facts, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { PostButton } from "../../../engine/pages/fields.tsx";
import { showDate, showWhen, showWord } from "../../../engine/pages/format.ts";
import { orRefusal, readForm, redirectSaying } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { type ConsoleContext, type ConsoleEnv, useTool } from "../../../engine/pages/session.ts";
import { showMoney } from "../../../kernel/money.ts";
import { invalid, Refusal } from "../../../kernel/refusal.ts";
import {
  BOOKING_ROUTE,
  BookingStatusBadge,
  bookingPath,
  type NamedBooking,
} from "../../bookings/pages/index.ts";
import { clearBookingText } from "../../credits/index.ts";
import { RequestTable } from "../../requests/pages/index.ts";
import { addBookingNote } from "../tools/add-booking-note.ts";
import { showBooking } from "../tools/show-booking.ts";
import { GuestLinksCard } from "./guest-links.tsx";
import { NotesCard } from "./notes.tsx";
import { ReservationCards } from "./reservation.tsx";

type Booking = ReturnType<typeof showBooking.output.view>;

export const bookingRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>()
  .get(BOOKING_ROUTE, (c) => bookingPage(c, c.req.param()))
  .post(`${BOOKING_ROUTE}/clear`, async (c) => {
    const { session } = c.var;
    const { property, booking_id } = c.req.param();
    const named = { property, booking_id };
    const { seen } = (await readForm(c)).fields;
    const done = await orRefusal(useTool(session, clearBookingText, { ...named, seen }));
    if (done instanceof Refusal) return bookingPage(c, named, done);
    return redirectSaying(c, bookingPath(session.base, named), "Cleared. This text no longer holds credits.");
  });

bookingRoutes.post(`${BOOKING_ROUTE}/notes`, async (c) => {
  const { session } = c.var;
  const { property, booking_id } = c.req.param();
  const named = { property, booking_id };
  const { note } = (await readForm(c)).fields;
  const done =
    note === undefined
      ? invalid`Nothing was saved. Write the note first.`
      : await orRefusal(useTool(session, addBookingNote, { ...named, note }));
  if (done instanceof Refusal) return bookingPage(c, named, done, note);
  return redirectSaying(c, bookingPath(session.base, named), "The note was added.");
});

async function bookingPage(
  c: ConsoleContext,
  named: NamedBooking,
  refusal?: Refusal,
  typedNote?: string,
): Promise<Response> {
  const { base } = c.var.session;
  const { property, booking_id } = named;
  const booking = await useTool(c.var.session, showBooking, { property, booking_id });
  const path = bookingPath(base, named);
  const noRequests = (
    <Empty title="No requests">Credits, refunds and services asked for on this booking appear here.</Empty>
  );
  return page(
    c,
    {
      title: booking.guest_name,
      lead: `${booking.booking_id} · ${booking.property_name}`,
      actions: <BookingStatusBadge status={booking.status} />,
      refusal,
    },
    <>
      {booking.suspect_text && <SuspectText suspect={booking.suspect_text} path={path} />}
      <Stay booking={booking} />
      <NotesCard booking={booking} path={path} typed={typedNote} />
      {booking.reservation && <ReservationCards reservation={booking.reservation} />}
      <div class="columns">
        <Credits booking={booking} />
        <GuestLinksCard path={path} live={booking.live_guest_links} />
      </div>
      <Card
        title="Requests"
        aside={
          booking.request_count > booking.requests.length && (
            <small>
              The latest {booking.requests.length} of {booking.request_count}
            </small>
          )
        }
      >
        <RequestTable requests={booking.requests} base={base} empty={noRequests} />
      </Card>
    </>,
  );
}

function Stay({ booking }: { booking: Booking }): Markup {
  const { as_of, phone, phone_last4, rate, balance, reservation } = booking;
  const holdEnds = reservation?.hold_expires_at;
  const origin = reservation ? "Booked here" : as_of && `Imported ${showWhen(as_of)}`;
  return (
    <Card title={showWord(reservation?.kind ?? "stay")} aside={origin && <small>{origin}</small>}>
      <Facts
        of={{
          ...whatWasBooked(booking),
          "Hold ends": holdEnds && showWhen(holdEnds),
          Adults: booking.adults,
          Children: booking.children || null,
          Email: booking.guest_email,
          Phone: phone ?? (phone_last4 && `Ends in ${phone_last4}`),
          Reference: booking.reference,
          "Arrival time": booking.arrival_time,
          VIP: booking.vip && "Yes",
          "Rate plan": booking.rate_plan,
          "Rate a night": rate && showMoney(rate),
          "Balance in the PMS": balance && showMoney(balance),
          Confirmation: reservation?.receipt_url && <a href={reservation.receipt_url}>Open to print</a>,
        }}
      />
    </Card>
  );
}

function whatWasBooked(booking: Booking): Record<string, string | null> {
  const { reservation, check_in, check_out, room, room_type } = booking;
  if (reservation?.journey_id) return { Journey: reservation.journey_id, Departs: showDate(check_in) };
  return {
    Arrives: showDate(check_in),
    Leaves: showDate(check_out),
    Room: [room, room_type].filter(Boolean).join(" · ") || null,
  };
}

function Credits({ booking }: { booking: Booking }): Markup {
  const { credits_so_far, total, may_still_issue, credit_hold } = booking;
  return (
    <Card title="Credits">
      <Facts
        of={{
          "Granted so far": credits_so_far && showMoney(credits_so_far),
          "Booking total": total && showMoney(total),
          "You may still issue": may_still_issue && showMoney(may_still_issue),
        }}
      />
      {credit_hold && <Notice tone="warn">{credit_hold} Any credit waits for a manager.</Notice>}
    </Card>
  );
}

function SuspectText({
  suspect,
  path,
}: {
  suspect: NonNullable<Booking["suspect_text"]>;
  path: string;
}): Markup {
  const { texts, seen, is_cleared } = suspect;
  const badge = is_cleared ? <Badge tone="good">Cleared</Badge> : <Badge tone="warn">Holds credits</Badge>;
  return (
    <Card title="Text that reads like an instruction" aside={badge}>
      <p class="muted">
        Assistants see the marked words as removed where the guard is sure, and as doubtful where it is not,
        cleared or not. Clearing says that you have read them, and lets credits on this booking be granted as
        usual.
      </p>
      {texts.map((parts) => (
        <blockquote class="prose">
          {parts.map(({ text, is_instruction }) => (is_instruction ? <mark>{text}</mark> : text))}
        </blockquote>
      ))}
      {!is_cleared && (
        <PostButton action={`${path}/clear`} values={{ seen }}>
          Clear this text
        </PostButton>
      )}
    </Card>
  );
}
