import { stringify } from "csv-stringify/sync";
import { connect } from "./assistant.ts";
import { admin } from "./http.ts";
import { uniqueName } from "./names.ts";

const HOTELS = [
  { id: "beach", name: "Beach Hotel", time_zone: "America/New_York", currency: "USD", rooms: 10 },
  { id: "lodge", name: "Lodge", time_zone: "Europe/Lisbon", currency: "EUR", rooms: 10 },
];

const BOOKING = {
  property: "beach",
  guest_name: "Ada Okafor",
  guest_email: "ada@example.com",
  phone: "+1 202 555 0142",
  check_in: "2026-03-14",
  check_out: "2026-03-17",
  room_type: "King",
  room: "214",
  status: "confirmed",
  rate: "300.00",
  total: "900.00",
  notes: "",
};

/** A group of its own for one test or file, made through the operator's API, with the hotels `beach` (USD) and `lodge` (EUR). */
export async function newGroup({ id = uniqueName("g"), hotels = HOTELS, bookings = [] } = {}) {
  await admin("POST", "/groups", { id, name: `Group ${id}` });
  const api = (method, path, body) => admin(method, `/groups/${id}${path}`, body);
  for (const hotel of hotels) await api("POST", "/properties", hotel);
  let people = 0;

  const group = {
    id,
    api,
    load(kind, rows) {
      const columns = [...new Set(rows.flatMap(Object.keys))];
      return api("POST", `/imports/${kind}`, stringify(rows, { header: true, columns }));
    },
    /** Each row needs only a `booking_id` and what differs from a 900.00 stay of Ada's at `beach`. */
    addBookings: (rows) =>
      group.load(
        "bookings",
        rows.map((row) => ({ ...BOOKING, ...row })),
      ),
    /** A connected assistant with a new key, for a new person unless an email is given. The guest is Ada. */
    async as(role, options = {}) {
      const email =
        options.email ?? (role === "guest" ? BOOKING.guest_email : `${role}-${++people}@example.com`);
      const { id: keyId, key } = await api("POST", "/keys", { role, rate_limit: 100_000, ...options, email });
      return { ...(await connect({ key })), keyId, email };
    },
    /** The whole audit log, oldest first. It ends with the record of this export. */
    async records() {
      const records = [];
      for (let after = 0; after !== null; ) {
        const page = await api("GET", `/audit?after=${after}`);
        records.push(...page.records);
        after = page.next_after;
      }
      return records;
    },
  };
  if (bookings.length > 0) await group.addBookings(bookings);
  return group;
}
