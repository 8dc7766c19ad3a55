// What the three fakes share: one hotel's state, and the faults that a test can ask for.
// Each vendor's file turns that state into the vendor's own API, from the vendor's material and not from our connectors.

/**
 * `vendor` is `{system, hotelCode, credentials, settings, isPosting(request), routes(fake)}`. `routes` gives a Hono app.
 * `fake.fetch` answers a Request, so the fake runs behind a loopback server in Node and in place of `fetch` in workerd.
 */
export function newFakePms(
  vendor,
  { currency = "USD", timeZone = "America/New_York", name = "Beach Hotel" } = {},
) {
  let lastNumber = 1000;
  const faults = [];
  const fake = {
    ...vendor,
    hotel: { name, currency, timeZone },
    /** By booking id. Amounts are in major units. */
    stays: new Map(),
    /** "METHOD /path" of each request. */
    requests: [],
    tokens: new Set(),
    isRevoked: false,

    /** A stay with `isMalformed` is given with a field of the wrong type, and one with `isFolioClosed` takes no posting. */
    addStay(fields = {}) {
      const number = ++lastNumber;
      const stay = {
        number,
        bookingId: String(number),
        firstName: "Ada",
        lastName: "Okafor",
        email: "ada@example.com",
        phone: "+1 202 555 0142",
        checkIn: dayFromNow(-1),
        checkOut: dayFromNow(2),
        status: "in_house",
        room: "214",
        roomType: "King",
        adults: 2,
        total: 900,
        notes: "",
        lines: [],
        addedNotes: [],
        modifiedAt: new Date().toISOString(),
        ...fields,
      };
      fake.stays.set(stay.bookingId, stay);
      return stay;
    },
    change: (stay, fields) => Object.assign(stay, { modifiedAt: new Date().toISOString(), ...fields }),
    /** `amount` is positive for a charge, and negative for a credit or a payment. */
    addLine(stay, fields) {
      const line = {
        number: ++lastNumber,
        date: dayFromNow(0),
        type: fields.amount < 0 ? "credit" : "charge",
        text: "Room",
        reference: "",
        addedAt: new Date().toISOString(),
        ...fields,
      };
      stay.lines.push(line);
      return line;
    },
    expireTokens: () => fake.tokens.clear(),

    /** `fault` is a status, "hang", "garbage", or "lost", which does the work and then drops the reply. */
    failNext: (fault, { times = 1, onPosting = false } = {}) => faults.push({ fault, times, onPosting }),
    recover: () => faults.splice(0),

    async fetch(request) {
      fake.requests.push(`${request.method} ${new URL(request.url).pathname}`);
      const due = faults.find(
        ({ times, onPosting }) => times > 0 && (!onPosting || vendor.isPosting(request)),
      );
      if (due === undefined) return app.fetch(request);
      due.times -= 1;
      if (due.fault === "garbage") return new Response("<html>Maintenance</html>");
      if (due.fault === "lost") await app.fetch(request);
      if (due.fault === "hang") await new Promise((end) => request.signal.addEventListener("abort", end));
      if (typeof due.fault === "string") throw new Error("The connection was dropped.");
      return new Response(null, {
        status: due.fault,
        headers: due.fault === 429 ? { "Retry-After": "2" } : {},
      });
    },
  };
  const app = vendor.routes(fake);

  function dayFromNow(days) {
    return new Date(Date.now() + days * 86_400_000).toLocaleDateString("sv-SE", { timeZone });
  }
  return fake;
}
