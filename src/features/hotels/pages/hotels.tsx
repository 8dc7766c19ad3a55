import { Hono } from "hono";
import { Card, Empty, type Markup, Table, type TableColumn } from "../../../engine/pages/components.tsx";
import { Field } from "../../../engine/pages/fields.tsx";
import type { Form, Refused } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import { CurrencyField, TimeZoneField } from "../../../engine/pages/listed-fields.tsx";
import { type ConsoleContext, type ConsoleEnv, partsAt } from "../../../engine/pages/session.ts";
import { type Done, numberFrom, submit } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { showMoney } from "../../../kernel/money.ts";
import { createProperty, listProperties } from "../operations/hotels.ts";
import type { PropertySummary } from "../summaries.ts";
import { hotelRoutes } from "./hotel.tsx";

export const hotelsRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => hotelsPage(c))
  .post("/", submit(hotelsPage, add))
  .route("/:hotel", hotelRoutes);

async function add(c: ConsoleContext, { fields }: Form): Promise<Done> {
  const hotel = await perform(c.var.session, createProperty, {
    ...fields,
    rooms: numberFrom(fields.rooms),
  });
  const shown = (amount: string): string => showMoney({ amount, currency: hotel.currency });
  return {
    path: `/admin/hotels/${hotel.id}`,
    message: `Added ${hotel.name}. On a booking, the desk may credit ${shown(hotel.desk_booking_limit)} and a manager ${shown(hotel.manager_booking_limit)}. Check these limits below.`,
  };
}

async function hotelsPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { properties: hotels } = await perform(c.var.session, listProperties);
  const empty = (
    <Empty title="No hotels yet">
      Add the first below. Bookings, roles and limits all belong to a hotel.
    </Empty>
  );
  return page(
    c,
    {
      title: "Hotels",
      lead: "Open a hotel to change its credit limits and its business day, or to connect its PMS or its Stripe account.",
      refusal: refused?.refusal,
    },
    <>
      <Card>
        <Table rows={hotels} columns={columns(c.var.session.base)} empty={empty} />
      </Card>
      {hotels.length > 0 && (await partsAt("hotels", c.var.session))}
      <Card title="Add a hotel">
        <NewHotel action={`${c.var.session.base}/admin/hotels`} typed={refused?.form.fields ?? {}} />
      </Card>
    </>,
  );
}

function columns(base: string): TableColumn<PropertySummary>[] {
  return [
    {
      label: "Hotel",
      cell: ({ id, name }) => (
        <>
          <a href={`${base}/admin/hotels/${id}`}>{name}</a>
          <small>{id}</small>
        </>
      ),
    },
    { label: "Time zone", cell: (hotel) => hotel.time_zone },
    {
      label: "Approvals",
      cell: (hotel) => (hotel.console_only_approvals ? "Console only" : "Console or assistant"),
    },
    {
      label: "Desk limit",
      isNumber: true,
      cell: ({ desk_booking_limit: amount, currency }) => showMoney({ amount, currency }),
    },
    {
      label: "Manager limit",
      isNumber: true,
      cell: ({ manager_booking_limit: amount, currency }) => showMoney({ amount, currency }),
    },
  ];
}

function NewHotel({ action, typed }: { action: string; typed: Form["fields"] }): Markup {
  return (
    <form method="post" action={action} class="stack">
      <div class="fields">
        <Field label="Name" name="name" value={typed.name} required />
        <Field
          label="Id"
          name="id"
          value={typed.id}
          hint="Such as beach-resort. It cannot change."
          required
        />
        <TimeZoneField
          label="Time zone"
          name="time_zone"
          value={typed.time_zone}
          hint="Such as Europe/Lisbon"
          required
        />
        <CurrencyField
          label="Currency"
          name="currency"
          value={typed.currency}
          hint="Such as EUR. It cannot change."
          required
        />
        <Field label="City (optional)" name="city" value={typed.city} />
        <Field label="Rooms (optional)" name="rooms" value={typed.rooms} inputmode="numeric" />
      </div>
      <div class="actions">
        <button type="submit" class="primary">
          Add hotel
        </button>
      </div>
    </form>
  );
}
