// Apaleo's API, from the types in apaleo/gsheet-addon. The words of its errors are ours.
import { Hono } from "hono";

const PROPERTY = "BCH";
const CREDENTIALS = { client_id: "BCHG-SP-HOTEL_TOOLS", client_secret: "secret-of-the-apaleo-fake" };
const STATUSES = {
  pending: "Confirmed",
  confirmed: "Confirmed",
  in_house: "InHouse",
  checked_out: "CheckedOut",
  cancelled: "Canceled",
  no_show: "NoShow",
};
const SERVICE_TYPES = ["Other", "Accommodation", "FoodAndBeverages", "CityTax"];
const VAT_TYPES = ["Null", "VeryReduced", "Reduced", "Normal", "Without", "Special"];
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)$/;

const toSecond = (instant) => `${instant.slice(0, 19)}Z`;
const secondOf = (instant) => Date.parse(toSecond(instant));
const sumOf = (lines) => Number(lines.reduce((sum, { amount }) => sum + amount, 0).toFixed(3));
const refuse = (message) => Response.json({ messages: [message] }, { status: 422 });
const empty = (status) => new Response(null, { status });
const listIn = (text) => text?.split(",");

/**
 * A stay may also have `propertyId`, and `folios`: what differs in each, as `{isClosed, company}`, the main one first.
 * A line may have `folio` (from 1), `movedTo` and `movedFrom` (a folio's id), and `isPosted`.
 */
export const apaleoFake = {
  system: "apaleo",
  hotelCode: PROPERTY,
  credentials: CREDENTIALS,
  settings: { service_type: "Other", vat_type: "Normal" },
  tokenPath: "/connect/token",
  isPosting: (request) => request.method === "POST" && request.url.includes("/folio-actions/"),
  routes,
};

function routes(fake) {
  const app = new Hono();
  const { name, currency, timeZone } = fake.hotel;
  const replies = new Map();
  const offsets = new Map();
  const zone = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });

  function local(date, time) {
    if (!offsets.has(date))
      offsets.set(date, zone.format(Date.parse(`${date}T12:00Z`)).split("GMT")[1] || "Z");
    return `${date}T${time}:00${offsets.get(date)}`;
  }
  const arrivalOf = (stay) => local(stay.checkIn, "15:00");
  const departureOf = (stay) => local(stay.checkOut, "11:00");

  function staysOf(query) {
    const ids = listIn(query.propertyIds);
    return [...fake.stays.values()].filter((stay) => ids?.includes(stay.propertyId ?? PROPERTY) ?? true);
  }

  function page(query, key, rows, show) {
    const [size, number] = [Number(query.pageSize ?? 20), Number(query.pageNumber ?? 1)];
    if (!(size >= 1 && size <= 200)) return refuse("PageSize must be between 1 and 200.");
    if (!(number >= 1)) return refuse("PageNumber must be at least 1.");
    const shown = rows.slice((number - 1) * size, number * size);
    return shown.length === 0 ? empty(204) : Response.json({ [key]: shown.map(show), count: rows.length });
  }

  function reservation(stay) {
    return {
      id: stay.bookingId,
      bookingId: `B${stay.number}`,
      status: STATUSES[stay.status],
      property: { id: stay.propertyId ?? PROPERTY },
      ratePlan: { id: `${PROPERTY}-FLEX`, code: "FLEX", name: stay.ratePlan ?? "Flexible" },
      unitGroup: { id: `${PROPERTY}-KNG`, code: "KNG", name: stay.roomType },
      unit: stay.room ? { id: `${PROPERTY}-U${stay.room}`, name: stay.room } : undefined,
      totalGrossAmount: { amount: stay.total, currency },
      balance: { amount: -sumOf(stay.lines.filter((line) => !line.movedTo)), currency },
      arrival: stay.isMalformed ? 20_260_314 : arrivalOf(stay),
      departure: departureOf(stay),
      modified: toSecond(stay.modifiedAt),
      adults: stay.adults,
      childrenAges: stay.children ? Array(stay.children).fill(8) : undefined,
      channelCode: "Direct",
      externalCode: stay.reference,
      comment: stay.notes || undefined,
      guestComment: stay.guestComment,
      primaryGuest: {
        firstName: stay.firstName,
        lastName: stay.lastName,
        email: stay.email ?? undefined,
        phone: stay.phone ?? undefined,
      },
      paymentAccount: { accountNumber: "1111", expiryMonth: "8", expiryYear: "2031", paymentMethod: "visa" },
    };
  }

  function foliosOf(stay) {
    return (stay.folios ?? [{}]).map((own, index) => {
      const lines = stay.lines.filter((line) => (line.folio ?? 1) === index + 1);
      return {
        id: `${stay.bookingId}-${index + 1}`,
        number: index + 1,
        stay,
        lines,
        isClosed: stay.isFolioClosed,
        updated: [stay.modifiedAt, ...lines.map(({ addedAt }) => addedAt)].sort().at(-1),
        ...own,
      };
    });
  }

  function folio({ id, number, stay, lines, isClosed, updated, company }, expand, hasActions) {
    const listed = (key, type, show) => {
      const own = lines.filter((line) => line.type === type);
      if (!expand.includes(key) || own.length === 0) return undefined;
      // Ids are unique only within one folio.
      return own.map((line) => ({
        id: String(lines.indexOf(line) + 1),
        movedTo: line.movedTo && { id: line.movedTo },
        movedFrom: line.movedFrom && { id: line.movedFrom },
        ...show(line),
      }));
    };
    const taxed = (line, grossAmount) => ({
      serviceType: line.serviceType ?? "Accommodation",
      serviceDate: line.date,
      created: toSecond(line.addedAt),
      amount: { grossAmount, netAmount: grossAmount / 1.25, vatType: "Normal", vatPercent: 25, currency },
    });
    const actions = isClosed ? ["Reopen"] : ["AddCharge", "AddAllowance", "AddPayment"];
    return {
      id,
      type: "Guest",
      status: isClosed ? "Closed" : "Open",
      updated: toSecond(updated),
      isMainFolio: number === 1,
      company,
      reservation: { id: stay.bookingId, bookingId: `B${stay.number}` },
      balance: { amount: -sumOf(lines.filter((line) => !line.movedTo)), currency },
      allowedActions: hasActions && expand.includes("allowedActions") ? actions : undefined,
      charges: listed("charges", "charge", (line) => ({
        ...taxed(line, line.amount),
        name: line.text,
        receipt: line.reference || undefined,
        isPosted: line.isPosted ?? true,
        quantity: 1,
      })),
      allowances: listed("allowances", "credit", (line) => ({
        ...taxed(line, -line.amount),
        reason: line.text,
      })),
      payments: listed("payments", "payment", (line) => ({
        method: "Cash",
        amount: { amount: -line.amount, currency },
        paymentDate: toSecond(line.addedAt),
        businessDate: line.date,
      })),
    };
  }

  function addToFolio(folioId, kind, body) {
    const stay = fake.stays.get(folioId.replace(/-\d+$/, ""));
    const target = stay && foliosOf(stay).find(({ id }) => id === folioId);
    if (!target) return empty(404);
    const isCredit = kind === "allowances";
    const [text, amount] = [isCredit ? body.reason : body.name, body.amount?.amount];
    if (!SERVICE_TYPES.includes(body.serviceType)) return refuse("ServiceType is not valid.");
    if (!VAT_TYPES.includes(body.vatType)) return refuse("VatType is not valid.");
    if (!text) return refuse(`${isCredit ? "Reason" : "Name"} is required.`);
    if (typeof amount !== "number" || amount <= 0) return refuse("Amount must be greater than 0.");
    if (body.amount.currency !== currency) return refuse("Currency must be that of the property.");
    if (target.isClosed) return refuse("The folio is closed.");
    if (isCredit && amount > sumOf(target.lines.filter((line) => line.type !== "payment" && !line.movedTo)))
      return refuse("The allowance must not exceed the sum of charges minus existing allowances.");
    fake.addLine(stay, {
      amount: isCredit ? -amount : amount,
      text,
      reference: isCredit ? "" : (body.receipt ?? ""),
      serviceType: body.serviceType,
      folio: target.number,
    });
    return Response.json({ id: String(target.lines.length + 1) });
  }

  app.post("/connect/token", async (c) => {
    const basic = `Basic ${btoa(`${CREDENTIALS.client_id}:${CREDENTIALS.client_secret}`)}`;
    if (fake.isRevoked || c.req.header("Authorization") !== basic)
      return c.json({ error: "invalid_client" }, 400);
    if ((await c.req.parseBody()).grant_type !== "client_credentials")
      return c.json({ error: "unsupported_grant_type" }, 400);
    const token = crypto.randomUUID();
    fake.tokens.add(token);
    return c.json({ access_token: token, expires_in: 3600, token_type: "Bearer" });
  });

  app.use(async (c, next) => {
    const token = /^Bearer (.+)$/.exec(c.req.header("Authorization") ?? "")?.[1];
    return fake.isRevoked || !fake.tokens.has(token) ? empty(401) : next();
  });

  app.get("/inventory/v1/properties", (c) => {
    const properties = [
      { id: "OTH", name: "Other Hotel", timeZone: "Europe/Zurich", currencyCode: "CHF" },
      { id: PROPERTY, name, timeZone, currencyCode: currency },
    ];
    return page(c.req.query(), "properties", properties, (row) => ({ ...row, code: row.id, status: "Test" }));
  });

  app.get("/booking/v1/reservations", (c) => {
    const query = c.req.query();
    const bounds = [query.from, query.to].filter((bound) => bound !== undefined);
    if (bounds.some((bound) => !INSTANT.test(bound))) return refuse("A date and time is not valid.");
    if (Boolean(query.dateFilter) !== bounds.length > 0) return refuse("DateFilter goes with From or To.");
    const [from, to] = [Date.parse(query.from ?? "1970"), Date.parse(query.to ?? "9999")];
    if (to <= from) return refuse("To must be after From.");
    const isWithin = (time) => time >= from && time < to;
    const matches = {
      Modification: (stay) => isWithin(secondOf(stay.modifiedAt)),
      Arrival: (stay) => isWithin(Date.parse(arrivalOf(stay))),
      Departure: (stay) => isWithin(Date.parse(departureOf(stay))),
      Stay: (stay) => Date.parse(arrivalOf(stay)) < to && Date.parse(departureOf(stay)) > from,
    }[query.dateFilter ?? "Modification"];
    const direction = { "updated:asc": 1, "updated:desc": -1, none: 0 }[query.sort ?? "none"];
    if (!matches || direction === undefined) return refuse("DateFilter or Sort is not valid.");
    const rows = staysOf(query)
      .filter((stay) => matches(stay) && stay.bookingId.includes(query.textSearch ?? ""))
      .map((stay) => ({ stay, time: secondOf(stay.modifiedAt) }))
      .sort((a, b) => direction * (a.time - b.time));
    return page(query, "reservations", rows, ({ stay }) => reservation(stay));
  });

  app.get("/booking/v1/reservations/:id", (c) => {
    const stay = fake.stays.get(c.req.param("id"));
    return stay ? c.json(reservation(stay)) : empty(404);
  });

  app.get("/finance/v1/folios", (c) => {
    const query = c.req.query();
    if (query.updatedFrom && !INSTANT.test(query.updatedFrom)) return refuse("UpdatedFrom is not valid.");
    const [ids, from] = [listIn(query.reservationIds), Date.parse(query.updatedFrom ?? "1970")];
    const rows = staysOf(query)
      .filter((stay) => ids?.includes(stay.bookingId) ?? true)
      .flatMap(foliosOf)
      .filter(({ updated }) => secondOf(updated) >= from);
    return page(query, "folios", rows, (row) => folio(row, listIn(query.expand) ?? [], ids !== undefined));
  });

  app.post("/finance/v1/folio-actions/:folioId/:kind{charges|allowances}", async (c) => {
    if (!c.req.header("Content-Type")?.startsWith("application/json")) return empty(415);
    const [key, text] = [c.req.header("Idempotency-Key") ?? crypto.randomUUID(), await c.req.text()];
    const asked = c.req.path + text;
    if (!(replies.get(key)?.until > Date.now())) {
      const reply = addToFolio(c.req.param("folioId"), c.req.param("kind"), JSON.parse(text));
      replies.set(key, { asked, status: reply.status, body: reply.text(), until: Date.now() + 86_400_000 });
    }
    const kept = replies.get(key);
    if (kept.asked !== asked) return refuse("The idempotency key was used with other parameters.");
    return c.body(await kept.body, kept.status, { "Content-Type": "application/json" });
  });

  return app;
}
