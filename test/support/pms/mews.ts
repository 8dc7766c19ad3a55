// Mews's Connector API, from its published operations. A stay's total is one item of the reservation, consumed at departure.
// Every other charge or credit is an order of its own, linked to the reservation.
//
// A test may set `fake.pricing` ("Net"), `fake.isPortfolio`, `fake.refusesRebates` and `fake.absent` (operations that answer 404).
// A stay may have `guestNumber` (a guest shared with another stay) or `company`. A line may have `isUnlinked`, `isCanceled`,
// `isMalformed`, or `movedTo` (another account's id).
import { Hono } from "hono";

const PREFIX = "/api/connector/v1/";
const KINDS = "hotel chain service stay guest company room category age order item night note".split(" ");
const idOf = (kind, number) =>
  `${String(KINDS.indexOf(kind)).padStart(8, "0")}-0000-4000-8000-${String(number).padStart(12, "0")}`;
const [HOTEL, CHAIN, ADULT] = [idOf("hotel", 1), idOf("chain", 1), idOf("age", 1)];
const [STAYS, OURS, RESTAURANT] = [1, 2, 3].map((number) => idOf("service", number));
const TAX_RATES = { "US-ZERO": 0, "US-TEN": 0.1 };
const CREDENTIALS = { client_token: "mews-client-token-0123", access_token: "mews-access-token-4567" };
const STATES = {
  pending: "Optional",
  confirmed: "Confirmed",
  in_house: "Started",
  checked_out: "Processed",
  cancelled: "Canceled",
  no_show: "Canceled",
};
const CALLS_IN_30_SECONDS = 200;

const utc = (time) => `${new Date(time).toISOString().slice(0, 19)}Z`;
const accountOf = (stay) => idOf(stay.company ? "company" : "guest", stay.guestNumber ?? stay.number);

class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

function need(isMet, message, status = 400) {
  if (!isMet) throw new Refusal(status, message);
}

function among(body, name, field, most = 1000) {
  if (body[name] == null) return null;
  need(Array.isArray(body[name]) && body[name].length > 0 && body[name].length <= most, `Invalid ${name}.`);
  const wanted = new Set(body[name]);
  return (row) => wanted.has(row[field]);
}

function during(body, name, first = name, last = first) {
  if (body[name] == null) return null;
  const [start, end] = [body[name].StartUtc, body[name].EndUtc].map(Date.parse);
  const limit = new Date(start);
  limit.setUTCMonth(limit.getUTCMonth() + 3);
  need(start <= end, `Invalid ${name}.`);
  need(end <= limit.getTime(), "The interval must not exceed 3 months.");
  return (row) => Date.parse(row[last]) >= start && Date.parse(row[first]) <= end;
}

/** `rows` are oldest first, and a page is newest first. */
function page(name, body, rows, filters = []) {
  const { Count, Cursor } = body.Limitation ?? {};
  need(Number.isInteger(Count) && Count >= 1 && Count <= 1000, "Invalid Limitation.");
  const end = Cursor == null ? rows.length : rows.findIndex(({ Id }) => Id === Cursor);
  need(end >= 0, "Invalid Cursor.");
  const found = [];
  for (let at = end - 1; at >= 0 && found.length < Count; at--)
    if (filters.every((passes) => passes?.(rows[at]) ?? true)) found.push(rows[at]);
  return { [name]: found, Cursor: found.at(-1)?.Id ?? null };
}

function operations(fake) {
  const { currency, timeZone } = fake.hotel;
  const digits = new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions()
    .maximumFractionDigits;
  const round = (value) =>
    (Math.sign(value) * Math.round(Math.abs(value) * 10 ** digits + 1e-7)) / 10 ** digits;
  const stays = () => [...fake.stays.values()];
  const stayWith = (id) => stays().find(({ number }) => idOf("stay", number) === id);
  const lines = (isPayment) =>
    stays()
      .flatMap((stay) => stay.lines.map((line) => ({ stay, line })))
      .filter(({ line }) => (line.type === "payment") === isPayment)
      .sort((a, b) => a.line.number - b.line.number);

  const instants = new Map();
  function at(date, hour) {
    const wall = `${date}T${hour}:00:00Z`;
    if (!instants.has(wall)) {
      const shown = new Date(wall).toLocaleString("sv-SE", { timeZone }).replace(" ", "T");
      instants.set(wall, utc(2 * Date.parse(wall) - Date.parse(`${shown}Z`)));
    }
    return instants.get(wall);
  }

  const names = { room: new Map(), category: new Map() };
  function named(kind, name) {
    if (!name) return null;
    if (!names[kind].has(name)) names[kind].set(name, idOf(kind, names[kind].size));
    return names[kind].get(name);
  }

  const amount = (gross, net = gross) => ({ Currency: currency, GrossValue: gross, NetValue: net });
  const enterprise = () => ({
    Id: HOTEL,
    ChainId: CHAIN,
    Name: fake.hotel.name,
    TimeZoneIdentifier: timeZone,
    Pricing: fake.pricing ?? "Gross",
  });
  const reservation = (stay) => ({
    Id: idOf("stay", stay.number),
    ServiceId: STAYS,
    AccountId: accountOf(stay),
    AccountType: stay.company ? "Company" : "Customer",
    Number: stay.bookingId,
    State: stay.isMalformed ? 7 : STATES[stay.status],
    CancellationReason: { no_show: "NoShow", cancelled: "RequestedByGuest" }[stay.status] ?? null,
    UpdatedUtc: utc(stay.modifiedAt),
    ScheduledStartUtc: at(stay.checkIn, 15),
    ScheduledEndUtc: at(stay.checkOut, 11),
    AssignedResourceId: named("room", stay.room),
    RequestedResourceCategoryId: named("category", stay.roomType),
    ChannelNumber: stay.reference ?? null,
    PersonCounts: [{ AgeCategoryId: ADULT, Count: stay.adults }],
  });
  const nights = (stay) => ({
    Id: idOf("night", stay.number),
    AccountId: accountOf(stay),
    ServiceId: STAYS,
    ServiceOrderId: idOf("stay", stay.number),
    BillingName: "Nights",
    ExternalIdentifier: null,
    Amount: amount(stay.total),
    Type: "SpaceOrder",
    AccountingState: { Optional: "Inactive", Canceled: "Canceled" }[STATES[stay.status]] ?? "Open",
    CreatedUtc: utc(stay.modifiedAt),
    UpdatedUtc: utc(stay.modifiedAt),
    ConsumedUtc: at(stay.checkOut, 11),
  });
  const entry = ({ stay, line }) => ({
    Id: idOf("item", line.number),
    AccountId: line.movedTo ?? accountOf(stay),
    Amount: amount(line.isMalformed ? "much" : line.amount, line.net),
    AccountingState: line.isCanceled ? "Canceled" : "Open",
    CreatedUtc: utc(line.addedAt),
    UpdatedUtc: utc(line.addedAt),
    ConsumedUtc: at(line.date, 12),
  });
  const linkOf = ({ stay, line }) => (line.isUnlinked ? null : idOf("stay", stay.number));
  const notesOf = (stay) =>
    [stay.notes, ...stay.addedNotes]
      .map((Text, index) => ({
        Id: idOf("note", stay.number * 1000 + index),
        ServiceOrderId: idOf("stay", stay.number),
        Type: "General",
        Text,
      }))
      .filter(({ Text }) => Text);
  function needOne(filters) {
    need(filters.some(Boolean), "At least one filter must be specified.");
    return filters;
  }

  return {
    "configuration/get": () => ({
      NowUtc: utc(Date.now()),
      Enterprise: {
        ...enterprise(),
        Currencies: [
          { Currency: "CHF", IsDefault: false, IsEnabled: true },
          { Currency: currency, IsDefault: true, IsEnabled: true },
        ],
      },
    }),
    "enterprises/getAll": (body) => page("Enterprises", body, [enterprise()]),
    "taxations/getAll": () => ({
      TaxRates: Object.entries(TAX_RATES).map(([Code, Value]) => ({
        Code,
        Strategy: { Discriminator: "Relative", Value: { Value } },
      })),
    }),
    "reservations/getAll/2023-06-06": (body) =>
      page("Reservations", body, stays().map(reservation), [
        among(body, "ReservationIds", "Id"),
        among(body, "AccountIds", "AccountId"),
        during(body, "UpdatedUtc"),
        during(body, "CollidingUtc", "ScheduledStartUtc", "ScheduledEndUtc"),
      ]),
    "customers/getAll"(body) {
      need(body.Extent, "Invalid Extent.");
      need(!fake.isPortfolio || body.ChainIds?.includes(CHAIN), "Invalid ChainIds.");
      const guests = new Map(stays().flatMap((stay) => (stay.company ? [] : [[accountOf(stay), stay]])));
      const rows = [...guests].map(([Id, stay]) => ({
        Id,
        FirstName: stay.firstName,
        LastName: stay.lastName,
        Email: stay.email,
        Phone: stay.phone,
        Classifications: stay.isVip ? ["VeryImportant"] : [],
      }));
      return page(
        "Customers",
        body,
        body.Extent.Customers ? rows : [],
        needOne([among(body, "CustomerIds", "Id")]),
      );
    },
    "companies/getAll": (body) =>
      page(
        "Companies",
        body,
        stays().flatMap((stay) => (stay.company ? [{ Id: accountOf(stay), Name: stay.company }] : [])),
        [among(body, "Ids", "Id")],
      ),
    "resources/getAll"(body) {
      need(body.Extent, "Invalid Extent.");
      const rows = [...names.room].map(([Name, Id]) => ({ Id, Name }));
      return page("Resources", body, rows, [among(body, "ResourceIds", "Id")]);
    },
    "resourceCategories/getAll"(body) {
      need(body.ServiceIds, "Invalid ServiceIds.");
      const rows = [...names.category].map(([name, Id]) => ({
        Id,
        ServiceId: STAYS,
        Names: { "en-US": name },
      }));
      return page("ResourceCategories", body, rows, [among(body, "ServiceIds", "ServiceId")]);
    },
    "ageCategories/getAll": (body) => page("AgeCategories", body, [{ Id: ADULT, Classification: "Adult" }]),
    "serviceOrderNotes/getAll": (body) =>
      page(
        "ServiceOrderNotes",
        body,
        stays().flatMap(notesOf),
        needOne([among(body, "ServiceOrderIds", "ServiceOrderId")]),
      ),
    "serviceOrderNotes/add"({ ServiceOrderNotes }) {
      need(
        ServiceOrderNotes?.every((note) => note.Text && stayWith(note.ServiceOrderId)),
        "Invalid ServiceOrderNotes.",
      );
      return {
        ServiceOrderNotes: ServiceOrderNotes.map(({ ServiceOrderId, Text }) => {
          stayWith(ServiceOrderId).addedNotes.push(Text);
          return notesOf(stayWith(ServiceOrderId)).at(-1);
        }),
      };
    },
    "productServiceOrders/getAll"(body) {
      need(body.ServiceIds, "Invalid ServiceIds.");
      const rows = lines(false).map((each) => ({
        Id: idOf("order", each.line.number),
        ServiceId: each.line.serviceId ?? RESTAURANT,
        AccountId: accountOf(each.stay),
        LinkedReservationId: linkOf(each),
      }));
      return page("ProductServiceOrders", body, rows, [
        among(body, "ServiceIds", "ServiceId"),
        among(body, "ProductServiceOrderIds", "Id"),
        among(body, "LinkedReservationIds", "LinkedReservationId"),
      ]);
    },
    "orderItems/getAll"(body) {
      const ordered = lines(false).map((each) => ({
        ...entry(each),
        ServiceId: each.line.serviceId ?? RESTAURANT,
        ServiceOrderId: idOf("order", each.line.number),
        BillingName: each.line.text,
        ExternalIdentifier: each.line.reference || null,
        Type: "CustomItem",
      }));
      return page(
        "OrderItems",
        body,
        [...stays().map(nights), ...ordered],
        [
          ...needOne([
            among(body, "ServiceOrderIds", "ServiceOrderId"),
            during(body, "CreatedUtc"),
            during(body, "UpdatedUtc"),
          ]),
          among(body, "AccountIds", "AccountId", 100),
        ],
      );
    },
    "payments/getAll": (body) =>
      page(
        "Payments",
        body,
        lines(true).map((each) => ({ ...entry(each), ReservationId: linkOf(each), Type: "CashPayment" })),
        needOne([
          among(body, "ReservationIds", "ReservationId"),
          among(body, "AccountIds", "AccountId", 100),
        ]),
      ),
    // It has no idempotency: the same order twice is two orders.
    "orders/add"(body) {
      need(!fake.isPortfolio || body.EnterpriseId === HOTEL, "Invalid EnterpriseId.");
      need([OURS, RESTAURANT].includes(body.ServiceId), "Invalid ServiceId.");
      const stay = body.LinkedReservationId
        ? stayWith(body.LinkedReservationId)
        : stays().find((each) => accountOf(each) === body.AccountId);
      need(stay && accountOf(stay) === body.AccountId, "Invalid AccountId or LinkedReservationId.");
      need(!stay.isFolioClosed, "The bill is already closed.", 403);
      need(body.Items?.length === 1, "Invalid Items.");
      const [{ Name, UnitCount, UnitAmount, ExternalIdentifier }] = body.Items;
      const { Currency, GrossValue, NetValue, TaxCodes } = UnitAmount ?? {};
      const isNet = fake.pricing === "Net";
      const [value, other] = isNet ? [NetValue, GrossValue] : [GrossValue, NetValue];
      need(Name && Number.isInteger(UnitCount), "Invalid Items.");
      need(Currency === currency && typeof value === "number" && other == null, "Invalid UnitAmount.");
      need(
        TaxCodes?.every((code) => code in TAX_RATES) && (isNet || TaxCodes.length === 1),
        "Invalid TaxCodes.",
      );
      need(value >= 0 || !fake.refusesRebates, "Rebates are not allowed.", 403);
      const rate = TaxCodes.reduce((sum, code) => sum + TAX_RATES[code], 0);
      const total = round(value * UnitCount);
      const line = fake.addLine(stay, {
        amount: isNet ? round(total + round(total * rate)) : total,
        net: isNet ? total : round(total / (1 + rate)),
        text: Name,
        reference: ExternalIdentifier ?? "",
        serviceId: body.ServiceId,
        isUnlinked: !body.LinkedReservationId,
      });
      return { OrderId: idOf("order", line.number) };
    },
  };
}

export const mewsFake = {
  system: "mews",
  hotelCode: HOTEL,
  credentials: CREDENTIALS,
  settings: { service_id: OURS, tax_code: "US-TEN" },
  isPosting: (request) => new URL(request.url).pathname === `${PREFIX}orders/add`,
  routes(fake) {
    const app = new Hono();
    let calls = [];
    for (const [name, answer] of Object.entries(operations(fake)))
      app.post(PREFIX + name, async (c) => {
        need(!fake.absent?.includes(name), "Not found.", 404);
        need(c.req.header("Content-Type")?.startsWith("application/json"), "Invalid JSON.");
        const body = await c.req.json().catch(() => need(false, "Invalid JSON."));
        const isKnown =
          body.ClientToken === CREDENTIALS.client_token && body.AccessToken === CREDENTIALS.access_token;
        need(isKnown && !fake.isRevoked, "Cannot perform operation or session has expired.", 401);
        need(body.Client, "Invalid Client.");
        need(body.EnterpriseIds?.every((id) => id === HOTEL) ?? true, "Invalid EnterpriseIds.");
        calls = calls.filter((time) => Math.abs(Date.now() - time) < 30_000);
        if (calls.length >= CALLS_IN_30_SECONDS) {
          const seconds = Math.ceil((calls[0] + 30_000 - Date.now()) / 1000);
          return c.json({ Message: "Too many requests." }, 429, { "Retry-After": String(seconds) });
        }
        calls.push(Date.now());
        return c.json(answer(body));
      });
    app.notFound((c) => c.json({ Message: "Not found." }, 404));
    app.onError((error, c) =>
      c.json({ Message: error.message, RequestId: crypto.randomUUID() }, error.status ?? 500),
    );
    return app;
  },
};
