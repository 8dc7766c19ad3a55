import { Hono } from "hono";
import { Card, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { Choice, Field, PostButton } from "../../../engine/pages/fields.tsx";
import type { Form, Refused } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { TimeZoneField } from "../../../engine/pages/listed-fields.tsx";
import { type ConsoleContext, type ConsoleEnv, partsAt } from "../../../engine/pages/session.ts";
import { SettingsForm } from "../../../engine/pages/settings-form.tsx";
import { COPY_SCRIPT } from "../../../engine/pages/static.ts";
import { type Done, numberFrom, submit, typedIn } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { notFound } from "../../../kernel/refusal.ts";
import { contradictionsIn } from "../limits.ts";
import { listProperties, removeProperty, updateProperty } from "../operations/hotels.ts";
import type { PropertySummary } from "../summaries.ts";

const LIMITS = [
  ["desk_booking_limit", "Front desk, per booking"],
  ["desk_daily_limit", "Front desk, per day"],
  ["manager_booking_limit", "Manager, per booking"],
  ["manager_daily_limit", "Manager, per day"],
] as const;

const FINANCE_SETTINGS = [
  ["journal_cap", "Journal cap", "The largest journal that can be proposed. Empty for the default."],
  ["vat_percent", "VAT, in percent", "For a POS check that does not give its tax."],
  ["settlement_lag_days", "Days for a card payment to settle", "After these it is an exception."],
] as const;

const CONTACT = [
  ["address", "Address"],
  ["phone", "Phone"],
  ["email", "Email"],
  ["booking_url", "Booking site"],
] as const;

interface FormProps {
  readonly path: string;
  readonly hotel: PropertySummary;
  readonly typed: Form | undefined;
}

export const hotelRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => hotelPage(c))
  .post("/limits", submit(hotelPage, saveLimits))
  .post("/reservations", submit(hotelPage, saveReservations))
  .post("/desk", submit(hotelPage, saveDesk))
  .post("/finance", submit(hotelPage, saveFinance))
  .post("/details", submit(hotelPage, saveDetails))
  .post("/remove", submit(hotelPage, remove));

function saveLimits(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const limits = Object.fromEntries(LIMITS.map(([name]) => [name, numberFrom(fields[name])]));
  return save(c, { ...limits, console_only_approvals: fields.console_only_approvals === "true" });
}

function saveReservations(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const { pay_on_arrival, point_value } = fields;
  return save(c, { pay_on_arrival: pay_on_arrival === "true", point_value: numberFrom(point_value) ?? 0 });
}

function saveDesk(c: ConsoleContext, { fields }: Form): Promise<Done> {
  return save(c, {
    desk_sees_notes: fields.desk_sees_notes === "true",
    fee_limit: numberFrom(fields.fee_limit),
  });
}

function saveFinance(c: ConsoleContext, { fields }: Form): Promise<Done> {
  return save(c, Object.fromEntries(FINANCE_SETTINGS.map(([name]) => [name, numberFrom(fields[name])])));
}

function saveDetails(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const { name = "", time_zone = "", day_cutoff = "", city = null, rooms } = fields;
  const contact = Object.fromEntries(CONTACT.map(([field]) => [field, fields[field] ?? null]));
  return save(c, { name, time_zone, day_cutoff, city, rooms: numberFrom(rooms), ...contact });
}

async function save(c: ConsoleContext, changes: object): Promise<Done> {
  const hotel = await perform(c.var.session, updateProperty, { ...changes, hotel: c.req.param("hotel") });
  return { path: `/admin/hotels/${hotel.id}`, message: `Saved ${hotel.name}. It holds from the next call.` };
}

async function remove(c: ConsoleContext): Promise<Done> {
  const { name } = await perform(c.var.session, removeProperty, { hotel: c.req.param("hotel") });
  return { path: "/admin/hotels", message: `Removed ${name}.` };
}

export async function hotelPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { properties: hotels } = await perform(c.var.session, listProperties);
  const hotel = hotels.find(({ id }) => id === c.req.param("hotel"));
  if (hotel === undefined) throw notFound`This group has no such hotel.`;
  const path = `${c.var.session.base}/admin/hotels/${hotel.id}`;
  return page(
    c,
    {
      title: hotel.name,
      lead: `${hotel.id} · ${hotel.currency}`,
      refusal: refused?.refusal,
      scripts: [COPY_SCRIPT],
    },
    <>
      <Card title={`Credit limits, in ${hotel.currency}`}>
        <p class="muted">
          A credit beyond a limit waits for approval. Daily limits are for each person. Empty a field to
          return it to the default.
        </p>
        {contradictionsIn(hotel).map((warning) => (
          <Notice tone="warn">{warning}</Notice>
        ))}
        <Limits path={path} hotel={hotel} typed={typedIn("limits", refused)} />
      </Card>
      {await partsAt("hotel", c.var.session, refused, hotel.id)}
      <Card title="Front desk">
        <Desk path={path} hotel={hotel} typed={typedIn("desk", refused)} />
      </Card>
      <Card title="Reservations">
        <Reservations path={path} hotel={hotel} typed={typedIn("reservations", refused)} />
      </Card>
      <Card title="Morning checks">
        <Finance path={path} hotel={hotel} typed={typedIn("finance", refused)} />
      </Card>
      <Card title="Details">
        <Details path={path} hotel={hotel} typed={typedIn("details", refused)} />
      </Card>
      <Card title="Added by mistake?">
        <p class="muted">
          A hotel can be removed while it has no data, no connection and no staff of its own.
        </p>
        <PostButton
          action={`${path}/remove`}
          kind="danger"
          confirm={`${hotel.name} and its settings are removed for good.`}
        >
          Remove hotel
        </PostButton>
      </Card>
    </>,
  );
}

function Limits({ path, hotel, typed }: FormProps): Markup {
  const shown = typed?.fields ?? hotel;
  return (
    <SettingsForm path={path} name="limits" button="Save limits">
      <div class="fields">
        {LIMITS.map(([name, label]) => (
          <Field label={label} name={name} value={shown[name]} inputmode="decimal" />
        ))}
      </div>
      <Choice
        label="Approve in the console only"
        hint="A manager's assistant can then see what is waiting, but cannot approve it."
        name="console_only_approvals"
        checked={Boolean(shown.console_only_approvals)}
      />
    </SettingsForm>
  );
}

function Desk({ path, hotel, typed }: FormProps): Markup {
  const shown = typed?.fields ?? hotel;
  return (
    <SettingsForm path={path} name="desk" button="Save front desk settings">
      <div class="fields">
        <Field
          label={`Most in service fees on a booking, in ${hotel.currency}`}
          name="fee_limit"
          value={shown.fee_limit}
          hint="Such as for a late check-out. Empty for the default."
          inputmode="decimal"
        />
      </div>
      <Choice
        label="Show the front desk the notes on bookings"
        hint="They often hold allergies and access needs. The desk's assistants then read them too."
        name="desk_sees_notes"
        checked={Boolean(shown.desk_sees_notes)}
      />
    </SettingsForm>
  );
}

function Reservations({ path, hotel, typed }: FormProps): Markup {
  const shown = typed?.fields ?? hotel;
  return (
    <SettingsForm path={path} name="reservations" button="Save reservation settings">
      <div class="fields">
        <Field
          label={`Value of a loyalty point, in ${hotel.currency}`}
          name="point_value"
          value={shown.point_value}
          hint="At 0, points cannot be spent here."
          inputmode="decimal"
        />
      </div>
      <Choice
        label="Allow paying on arrival"
        hint="A booking can then be confirmed before any money is taken."
        name="pay_on_arrival"
        checked={Boolean(shown.pay_on_arrival)}
      />
    </SettingsForm>
  );
}

function Finance({ path, hotel, typed }: FormProps): Markup {
  const shown = typed?.fields ?? hotel;
  return (
    <SettingsForm path={path} name="finance" button="Save finance settings">
      <div class="fields">
        {FINANCE_SETTINGS.map(([name, label, hint]) => (
          <Field label={label} name={name} value={shown[name] ?? ""} hint={hint} inputmode="decimal" />
        ))}
      </div>
    </SettingsForm>
  );
}

function Details({ path, hotel, typed }: FormProps): Markup {
  const shown = typed?.fields ?? hotel;
  return (
    <SettingsForm path={path} name="details" button="Save details">
      <div class="fields">
        <Field label="Name" name="name" value={shown.name} required />
        <Field label="City (optional)" name="city" value={shown.city ?? ""} />
        <Field label="Rooms (optional)" name="rooms" value={shown.rooms ?? ""} inputmode="numeric" />
        {CONTACT.map(([name, label]) => (
          <Field label={`${label} (optional)`} name={name} value={shown[name] ?? ""} />
        ))}
        <TimeZoneField label="Time zone" name="time_zone" value={shown.time_zone} required />
        <Field
          label="Business day cut-off"
          name="day_cutoff"
          value={shown.day_cutoff}
          hint="HH:MM. Daily limits start again then."
          required
        />
      </div>
    </SettingsForm>
  );
}
