import { expect, test } from "vitest";
import { newGroup } from "../../support/worker/group.ts";
import { tryAdmin } from "../../support/worker/http.ts";

const STAYS = "Kenn,Guest,Arrival,Departure,Status\nK1,Ada,03/04/2026,05/04/2026,Zugesagt?";
const CHOICES = "map=Kenn=booking_id&value=status:ZUGESAGT?=in_house&set=room_type=Twin&date_order=dmy";

const upload = async (group, path, file) =>
  (await tryAdmin("POST", `/groups/${group.id}/imports/${path}`, file)).body;
const exported = async (group, kind) => (await group.api("GET", `/exports/${kind}`))[kind];

test("a fixed direction is not remembered, since the next statement may run the other way", async () => {
  const group = await newGroup();
  const file = "Date,Description,Amount\n2026-03-14,Linen,40";
  const report = await group.api("POST", "/imports/bank_lines?property=beach&set=direction=out", file);
  expect(report).toMatchObject({ created: 1, saved_mapping: null });
});

test("a fixed number is not remembered, so the next bill cannot overwrite the last", async () => {
  const group = await newGroup();
  const bill = (total) => `Date,Total\n2026-03-14,${total}`;
  await upload(group, "invoices?property=lodge&set=supplier=Linen&set=invoice_number=77", bill("5.00"));

  const next = await upload(group, "invoices?property=lodge", bill("90.00"));
  expect(next.error?.message).toContain("no column invoice_number.");
  expect(await exported(group, "invoices")).toMatchObject([{ invoice_number: "77", total: "5.00" }]);
});

test.each([
  ["room_stats", "rooms_sold=3", "Date,Room revenue\n2026-03-14,300.00"],
  ["settlements", "type=refund", "Occurred at,Gross\n2026-03-14 10:00,5.00"],
  ["bookings", "room=7", "Booking ID,Guest,Arrival,Departure\n1,Ada,2026-03-14,2026-03-15"],
])("in %s, %s holds for one file", async (kind, fixed, file) => {
  const report = await upload(await newGroup(), `${kind}?property=lodge&set=${fixed}`, file);
  expect(report).toMatchObject({ created: 1, saved_mapping: null });
});

test("choices under which every row is rejected leave the remembered ones alone", async () => {
  const group = await newGroup();
  await upload(group, `bookings?property=lodge&${CHOICES}`, STAYS);

  const swapped = "map=Arrival=check_out&map=Departure=check_in&skip_invalid";
  expect(await upload(group, `bookings?property=lodge&${swapped}`, STAYS)).toMatchObject({
    rejected: [{ row: 2 }],
    saved_mapping: null,
  });
  expect(await upload(group, "bookings?property=lodge", STAYS)).toMatchObject({ unchanged: 1, rejected: [] });
});

test("a mapping is remembered for its hotel and header, once it has been imported", async () => {
  const [group, stranger] = [await newGroup(), await newGroup()];
  const next = "kenn;GUEST;Arrival;Departure;Status;\nK2;Bo;06/04/2026;07/04/2026;zugesagt?;";
  const refusal = async (at, hotel, file) =>
    (await upload(at, `bookings?property=${hotel}`, file)).error.message;

  await upload(group, `bookings?property=lodge&dry_run&${CHOICES}`, STAYS);
  expect(await refusal(group, "lodge", next)).toContain('map="Their column=booking_id"');
  await upload(group, `bookings?property=lodge&${CHOICES}`, STAYS);

  expect(await upload(group, "bookings?property=lodge", next)).toMatchObject({
    created: 1,
    recalled_mapping: { map: { Kenn: "booking_id" } },
    saved_mapping: null,
  });
  expect((await exported(group, "bookings"))[1]).toMatchObject({
    check_in: "2026-04-06",
    status: "in_house",
    room_type: "Twin",
  });
  expect(await refusal(group, "beach", next)).toContain("no column booking_id");
  expect(await refusal(stranger, "lodge", next)).toContain("no column booking_id");
  expect(await refusal(group, "lodge", next.replace("Status;", "Status;Extra"))).toContain(
    "no column booking_id",
  );
});

test("a new choice replaces the old one, the file's own dates win, and forget drops the rest", async () => {
  const group = await newGroup();
  const send = (query, file = STAYS) => upload(group, `bookings?property=lodge&${query}`, file);
  await send(CHOICES);

  expect((await send("value=status:Zugesagt?=cancelled")).saved_mapping).toMatchObject({
    map: { Kenn: "booking_id" },
    values: [{ ours: "cancelled" }],
  });
  expect(await send("dry_run", STAYS.replace("05/04", "03/14"))).toMatchObject({
    date_order: "mdy",
    rejected: [],
  });
  await send(
    "forget&map=Kenn=booking_id&date_order=dmy&skip_invalid",
    STAYS.replace("Zugesagt?", "confirmed"),
  );
  expect((await send("")).rejected[0].reason).toMatch(
    /"Zugesagt\?"; use one of .*, or say with the value parameter/,
  );
});

test("a fixed date or a guest's value holds for one file, and a total row is still skipped", async () => {
  const group = await newGroup();
  const spend = "Campaign,Cost\nBrand,5.00\nTotal,5.00";

  const first = await upload(group, "ad_spend?property=lodge&set=date=2026-03-14&set=channel=Radio", spend);
  expect(first).toMatchObject({ created: 1, skipped: { "total row": 1 } });
  expect(first.saved_mapping.set).toEqual({ channel: "Radio" });
  expect((await upload(group, "ad_spend?property=lodge", spend)).error.message).toContain("no column date");

  await upload(
    group,
    `bookings?property=lodge&${CHOICES}&set=phone=555&value=guest_name:Ada=Ada+Okafor`,
    STAYS,
  );
  expect(await exported(group, "bookings")).toMatchObject([{ guest_name: "Ada Okafor", phone: "555" }]);
  expect(JSON.stringify(await group.api("GET", "/imports/bookings/mappings"))).not.toMatch(/Okafor|"555"/);
});

test("the wrong report is named, and mapping it is not advised", async () => {
  const group = await newGroup();
  for (const [kind, file, cause] of [
    [
      "bookings",
      "*ContactName,*InvoiceNumber,*InvoiceDate,Total\nLinen,7,2026-03-14,5.00",
      "looks like invoices",
    ],
    ["ad_spend", "Campaign,Channel,Cost,Network\nBrand,Google,5.00,Search", "by day"],
  ]) {
    const { message } = (await upload(group, `${kind}?property=lodge`, file)).error;
    expect(message).toContain(cause);
    expect(message).not.toContain("map");
  }
});

test("a bad choice is refused by its cause, and a message names the value but never a card", async () => {
  const group = await newGroup();
  for (const [query, cause] of [
    ["set=colour=red", "there is no column colour"],
    ["set=property=lodge", "the property parameter"],
    ["value=status", '"column:Their word=ours"'],
    ["value=status:Da=hier+und+da", 'There is no status "hier und da"'],
  ]) {
    expect(
      (await upload(group, `bookings?property=lodge&${CHOICES}&${query}`, STAYS)).error.message,
    ).toContain(cause);
  }
  const stay = "Ada,2026-03-14,2026-03-17";
  const file = `booking_id,guest_name,check_in,check_out,status,total,currency
A,${stay},,CHF 5.00,\nB,${stay},,5.00,CHF\nC,${stay},4111 1111 1111 1111,,`;
  expect((await upload(group, "bookings?property=lodge", file)).rejected.map(({ reason }) => reason)).toEqual(
    [
      expect.stringContaining('total: "CHF" is not'),
      expect.stringContaining('currency: "CHF" is not'),
      expect.stringContaining('"[card ending 1111]"'),
    ],
  );
});

test("a key that is limited to one hotel neither reads nor changes another's mappings", async () => {
  const group = await newGroup();
  await upload(group, `bookings?property=lodge&${CHOICES}`, STAYS);
  const { mappings } = await group.api("GET", "/imports/bookings/mappings");
  const { key } = await group.api("POST", "/keys", {
    role: "importer",
    email: "it@example.com",
    properties: ["beach"],
  });
  const call = (method, body) =>
    tryAdmin(method, `/groups/${group.id}/imports/bookings/mappings`, body, {
      Authorization: `Bearer ${key}`,
    });

  expect((await call("GET")).body).toEqual({ mappings: [] });
  expect((await call("POST", mappings[0])).status).toBe(403);
  expect((await call("POST", { ...mappings[0], property: null })).body).toEqual({ saved: false });
  expect((await call("POST", { ...mappings[0], property: "beach" })).body).toEqual({ saved: true });
});
