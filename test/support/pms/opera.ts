// OPERA Cloud's REST APIs, after Oracle's specs and examples (oracle/hospitality-api-docs, release 25.5).
// The specs give no page sizes or error texts, so those are ours. The largest offset is from a user's report there.
import { Hono } from "hono";

const HOTEL = "BEACH1";
const CREDENTIALS = {
  client_id: "opera-client",
  client_secret: "opera-secret",
  app_key: "00000000-0000-4000-8000-000000000000",
  enterprise_id: "COASTAL",
};
const SETTINGS = { credit_code: "1090", charge_code: "5000", cashier_id: "113" };
const [DEFAULT_PAGE, MAX_PAGE, MAX_OFFSET, MAX_POSTINGS] = [20, 200, 1000, 50];
const STATUSES = {
  pending: "Requested",
  confirmed: "Reserved",
  in_house: "InHouse",
  checked_out: "CheckedOut",
  cancelled: "Cancelled",
  no_show: "NoShow",
};
const TITLES = { 400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found" };
const DATE_FILTERS = {
  arrivalStartDate: (stay, date) => stay.checkIn >= date,
  arrivalEndDate: (stay, date) => stay.checkIn <= date,
  departureStartDate: (stay, date) => stay.checkOut >= date,
  departureEndDate: (stay, date) => stay.checkOut <= date,
};

const problem = (c, status, detail) =>
  c.json({ type: TITLES[status], title: detail, status, detail, "o:errorCode": `FAKE${status}` }, status);
/** The id in paths is never the number that staff see. */
const idOf = (stay) => String(500_000 + stay.number);
const asks = (c, instruction) => c.req.queries("fetchInstructions")?.includes(instruction);

/** A stay may also have `confidentialNotes`, and a line a folio `window`. */
export const operaFake = {
  system: "opera",
  hotelCode: HOTEL,
  credentials: CREDENTIALS,
  settings: SETTINGS,
  isPosting: (request) => request.method === "POST" && new URL(request.url).pathname.endsWith("/charges"),
  routes(fake) {
    const app = new Hono();
    const money = (amount) => ({ amount, currencyCode: fake.hotel.currency });
    const stayAt = (c) => [...fake.stays.values()].find((stay) => idOf(stay) === c.req.param("id"));
    const clock = new Intl.DateTimeFormat("sv-SE", {
      timeZone: fake.hotel.timeZone,
      dateStyle: "short",
      timeStyle: "medium",
    });

    const common = (stay) => ({
      reservationIdList: [
        { id: idOf(stay), type: "Reservation" },
        { id: stay.bookingId, type: "Confirmation" },
      ],
      hotelId: HOTEL,
      reservationStatus: STATUSES[stay.status],
      // As in Oracle's examples, with no zone, although the specs say date-time.
      lastModifyDateTime: clock.format(new Date(stay.modifiedAt)) + stay.modifiedAt.slice(19, 23),
    });
    const dates = (stay) => ({
      arrivalDate: stay.isMalformed ? 20260101 : stay.checkIn,
      departureDate: stay.checkOut,
    });
    const summary = (stay) => ({
      ...common(stay),
      roomStay: {
        ...dates(stay),
        adultCount: stay.adults,
        childCount: stay.children ?? 0,
        roomType: stay.roomType,
        roomId: stay.room ?? undefined,
        totalAmount: money(stay.total),
      },
      reservationGuest: {
        givenName: stay.firstName,
        surname: stay.lastName,
        email: stay.email ?? undefined,
        phoneNumber: stay.phone ?? undefined,
      },
      reservationPaymentMethod: {
        paymentMethod: "VA",
        paymentCard: { cardNumberMasked: "XXXXXXXXXXXX4242" },
      },
    });
    const posting = (line) => ({
      transactionNo: line.number,
      transactionDate: line.date,
      transactionCode: line.code ?? (line.type === "payment" ? "9000" : "1000"),
      transactionType: line.type === "payment" ? "Payment" : "Revenue",
      remark: line.text,
      // A user reports that it comes back with a blank at its end.
      reference: line.reference ? `${line.reference} ` : undefined,
      checkNo: line.checkNumber,
      ...(line.type === "payment"
        ? { postedAmount: money(-line.amount), creditAmount: money(-line.amount) }
        : { postedAmount: money(line.amount), debitAmount: money(line.amount) }),
    });

    app.notFound((c) => problem(c, 404, "There is no such resource."));
    app.post("/oauth/v1/tokens", async (c) => {
      const { client_id, client_secret, app_key, enterprise_id } = CREDENTIALS;
      if (c.req.header("x-app-key") !== app_key) return c.body(null, 403);
      if (
        fake.isRevoked ||
        c.req.header("Authorization") !== `Basic ${btoa(`${client_id}:${client_secret}`)}`
      )
        return c.body(null, 401);
      const { grant_type, scope } = await c.req.parseBody();
      if (grant_type !== "client_credentials" || !scope || c.req.header("enterpriseId") !== enterprise_id)
        return c.body(null, 400);
      const access_token = crypto.randomUUID();
      fake.tokens.add(access_token);
      return c.json({ access_token, token_type: "Bearer", expires_in: 3600 });
    });

    for (const api of ["ent/config", "rsv", "csh"])
      app.use(`/${api}/v1/hotels/:hotel/*`, async (c, next) => {
        const token = /^Bearer (.+)/.exec(c.req.header("Authorization") ?? "")?.[1];
        if (fake.isRevoked || !fake.tokens.has(token)) return c.body(null, 401);
        if (c.req.header("x-app-key") !== CREDENTIALS.app_key) return c.body(null, 403);
        if (!c.req.header("x-hotelid")) return problem(c, 400, "The header x-hotelid is required.");
        if (c.req.header("x-hotelid") !== HOTEL || c.req.param("hotel") !== HOTEL) return c.body(null, 403);
        await next();
      });

    app.get("/ent/config/v1/hotels/:hotel", (c) =>
      c.json({
        hotelConfigInfo: {
          hotelId: HOTEL,
          hotelName: fake.hotel.name,
          propertyControls: {
            currencyFormatting: { currencyCode: fake.hotel.currency },
            dateTimeFormatting: { timeZoneRegion: fake.hotel.timeZone },
          },
        },
      }),
    );

    app.get("/rsv/v1/hotels/:hotel/reservations", (c) => {
      const query = c.req.query();
      const [limit, offset] = [Math.min(query.limit ?? DEFAULT_PAGE, MAX_PAGE), Number(query.offset ?? 0)];
      if (!(Number.isInteger(limit) && limit > 0 && Number.isInteger(offset) && offset >= 0))
        return problem(c, 400, "The limit or the offset is not valid.");
      let found = [...fake.stays.values()];
      for (const [name, keeps] of Object.entries(DATE_FILTERS)) {
        if (query[name] === undefined) continue;
        if (!/^\d{4}-\d\d-\d\d$/.test(query[name])) return problem(c, 400, `${name} is not a date.`);
        found = found.filter((stay) => keeps(stay, query[name]));
      }
      const ids = c.req.queries("reservationIdList");
      if (ids) found = found.filter((stay) => ids.includes(idOf(stay)));
      if (query.orderBy === "ArrivalDate")
        found.sort((a, b) => Number(a.checkIn > b.checkIn) - Number(a.checkIn < b.checkIn));
      const page = offset > MAX_OFFSET ? [] : found.slice(offset, offset + limit);
      if (page.length === 0) return c.body(null, 204);
      return c.json({
        reservations: {
          reservationInfo: page.map(summary),
          offset,
          limit,
          hasMore: offset + limit < found.length,
          totalResults: found.length,
        },
      });
    });

    app.get("/rsv/v1/hotels/:hotel/reservations/:id", (c) => {
      const stay = stayAt(c);
      if (!stay) return c.body(null, 204);
      const personName = [{ givenName: stay.firstName, surname: stay.lastName, nameType: "Primary" }];
      const comments = [
        { text: { value: stay.notes }, type: "RESERVATION" },
        { text: { value: stay.confidentialNotes }, type: "RESERVATION", confidential: true },
      ].flatMap((comment) => (comment.text.value ? [{ comment, type: "Comment" }] : []));
      const reservation = {
        ...common(stay),
        roomStay: dates(stay),
        reservationGuests: [{ profileInfo: { profile: { customer: { personName } } }, primary: true }],
        comments: asks(c, "Comments") && comments.length > 0 ? comments : undefined,
      };
      return c.json({ reservations: { reservation: [reservation] } });
    });

    app.get("/csh/v1/hotels/:hotel/reservations/:id/folios", (c) => {
      const stay = stayAt(c);
      if (!stay) return problem(c, 404, "The reservation was not found.");
      if (stay.lines.length === 0) return c.body(null, 204);
      const limit = Math.min(c.req.query("limit") ?? DEFAULT_PAGE, MAX_POSTINGS);
      const offset = Number(c.req.query("offset") ?? 0);
      // A user reports that only totals come unless the summary is turned off.
      const hasPostings = asks(c, "Postings") && c.req.query("summaryOnly") === "false";
      const windows = [...Map.groupBy(stay.lines, (line) => line.window ?? 1)].map(
        ([folioWindowNo, lines]) => ({
          folioWindowNo,
          ...(hasPostings && {
            folios: [{ postings: lines.slice(offset, offset + limit).map(posting) }],
            hasMore: offset + limit < lines.length,
            totalResults: lines.length,
          }),
        }),
      );
      const history = c.req.query("includeFolioHistory") === "true" ? windows : [];
      return c.json({
        reservationFolioInformation: stay.isFolioClosed
          ? { folioHistory: history }
          : { folioWindows: windows },
      });
    });

    app.post("/csh/v1/hotels/:hotel/reservations/:id/charges", async (c) => {
      if (!c.req.header("Content-Type")?.startsWith("application/json")) return c.body(null, 415);
      const stay = stayAt(c);
      if (!stay) return problem(c, 404, "The reservation was not found.");
      const { hotelId, reservationId, cashierId, charges } =
        (await c.req.json().catch(() => ({}))).criteria ?? {};
      if (hotelId !== HOTEL || !charges?.length || (reservationId && reservationId.id !== idOf(stay)))
        return problem(c, 400, "The criteria are not valid.");
      if (cashierId !== undefined && cashierId !== Number(SETTINGS.cashier_id))
        return problem(c, 400, "The cashier is not valid.");
      if (stay.isFolioClosed) return problem(c, 400, "The folio is closed.");
      for (const { transactionCode, price, postingQuantity } of charges) {
        if (![SETTINGS.credit_code, SETTINGS.charge_code].includes(transactionCode))
          return problem(c, 400, "The transaction code is not valid.");
        if (typeof price?.amount !== "number" || price.currencyCode !== fake.hotel.currency)
          return problem(c, 400, "The price is not valid.");
        if (!Number.isInteger(postingQuantity)) return problem(c, 400, "The quantity is not valid.");
      }
      // There is no idempotency: the same charge again is a second line.
      const lines = charges.map((charge) =>
        fake.addLine(stay, {
          amount: charge.price.amount * charge.postingQuantity,
          code: charge.transactionCode,
          text: charge.postingRemark,
          reference: charge.postingReference,
        }),
      );
      return c.json({ postings: lines.map(posting) }, 201);
    });
    return app;
  },
};
