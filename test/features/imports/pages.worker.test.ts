import { expect, test } from "vitest";
import { atConsole } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";

const FILE = `Folio,guest_name,check_in,check_out,total,<b>Card</b>
B1,Ada Okafor,03/04/2026,05/04/2026,1200.50,4111111111111111
B2,Tom Reed,05/04/2026,03/04/2026,80.00,
`;
const CHOICES = { kind: "bookings", property: "lodge", date_order: "dmy", map: "Folio=booking_id\r\n" };

function upload(browser, fields, content = FILE) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ ...CHOICES, ...fields })) form.set(name, value);
  if (content !== null) form.set("file", new File([content], "arrivals.csv"));
  return browser.post("data", form);
}

const stored = async (group) => (await group.api("GET", "/exports/bookings")).bookings;

test("a preview says what the file holds and writes nothing; then the good rows are imported", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");

  const preview = await upload(admin, { step: "preview" });
  expect(preview.text).toMatch(/New 1 .*Bad rows 1 Control total EUR 1,200.50/);
  expect(preview.text).toMatch(/Rows Cause 3 .*check_out.*Import the good rows.*Folio B1 · B2 booking_id /);
  expect(preview.html).toContain("&lt;b&gt;Card");
  expect(preview.text).not.toMatch(/4111|Okafor/);
  expect((await upload(admin, { step: "import" })).text).toContain("nothing was written");
  expect(await stored(group)).toEqual([]);

  const done = await upload(admin, { step: "import_good_rows" });
  expect(done.text).toMatch(/Imported arrivals.csv 1 row was left out.*Lodge Bookings just now/);
  expect(done.text).not.toContain("complete");
  expect(await stored(group)).toMatchObject([{ booking_id: "B1", check_in: "2026-04-03" }]);
  const finishes = (await group.records()).filter(({ tool }) => tool === "import.finish");
  expect(finishes).toMatchObject([{ role: "admin", status: "ok", target: "bookings" }]);
});

test("an import that changes a hotel runs to its end", async () => {
  const admin = await atConsole(await newGroup(), "admin");
  const file = "property,name,time_zone,currency\nbeach,Beach Resort,Europe/Lisbon,USD";
  const done = await upload(admin, { kind: "properties", step: "import", map: "" }, file);
  expect(done.text).toMatch(/Changed 1 .*Beach Resort Properties just now/);
});

test("text in an unclear encoding is read once the form names it", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  const polish = Buffer.from("Folio,Guest,Arrival,Departure\nB1,Micha\xb3ek,2027-03-14,2027-03-17", "latin1");

  expect((await upload(admin, { step: "import" }, polish)).text).toContain("encoding is unclear");
  await upload(admin, { step: "import", encoding: "windows-1250" }, polish);
  expect(await stored(group)).toMatchObject([{ guest_name: "Michałek" }]);
});

test("bad uploads are refused by their cause", async () => {
  const admin = await atConsole(await newGroup(), "admin");

  const large = await upload(admin, {}, new Uint8Array(11 * 1024 * 1024));
  expect(large.text).toMatch(/over the limit of 10 MB.*hotel-tools import/);
  expect((await upload(admin, {}, null)).text).toContain("Choose a file.");
  expect((await upload(admin, { map: "Folio" })).text).toContain("Their column=ours");
  expect((await admin.post("data", { kind: "bookings" })).status).toBe(large.status);
});

test("only an admin has the page and its templates", async () => {
  const group = await newGroup();
  const [admin, manager] = [await atConsole(group, "admin"), await atConsole(group, "manager")];

  expect((await admin.get("data/templates/bookings")).html).toMatch(/booking_id,.*guest_name/);
  expect((await manager.get("data")).status).toBe(403);
  expect((await upload(manager, { step: "import_good_rows" })).status).toBe(403);
  expect(await stored(group)).toEqual([]);
});
