import { deflateRawSync } from "node:zlib";
import { utils, write } from "@e965/xlsx";
import { expect, test } from "vitest";
import { newGroup } from "../../support/worker/group.ts";
import { tryAdmin } from "../../support/worker/http.ts";

const HEADER = ["booking_id", "guest_name", "check_in", "check_out"];

function workbook(bookType) {
  const date = (v) => ({ t: "n", v, z: "m/d/yy" });
  const sheet = utils.aoa_to_sheet([HEADER, [{ t: "n", v: 7, z: "000" }, "Renée", date(46095), date(46098)]]);
  return new Uint8Array(
    write(utils.book_new(sheet, "Stays"), { bookType, type: "array", compression: true }),
  );
}

test.each([
  ["xlsx", "", workbook("xlsx")],
  ["xls", "", workbook("xls")],
  ["Windows text", "", Buffer.from(`${HEADER.join(";")}\r\n007;Renée;2026-03-14;2026-03-17`, "latin1")],
  ["Mac text", "&encoding=macintosh", Buffer.from(`${HEADER}\r007,Ren\x8ee,2026-03-14,2026-03-17`, "latin1")],
])("an upload may be %s", async (_, query, file) => {
  const group = await newGroup();

  const { body } = await tryAdmin(
    "POST",
    `/groups/${group.id}/imports/bookings?property=beach${query}`,
    file,
  );

  expect(body).toMatchObject({ created: 1, rejected: [] });
  expect((await group.api("GET", "/exports/bookings")).bookings).toMatchObject([
    { booking_id: "007", guest_name: "Renée", check_in: "2026-03-14", check_out: "2026-03-17" },
  ]);
});

test("an upload that unpacks to far more than its size is refused", async () => {
  const group = await newGroup();
  const book = utils.book_new(utils.aoa_to_sheet([HEADER]), "Stays");
  const file = Buffer.from(write(book, { bookType: "xlsx", type: "array", compression: true }));
  const part = "xl/worksheets/sheet1.xml";
  const bomb = deflateRawSync(Buffer.alloc(20 * 1024 * 1024));
  // The directory's entry for the sheet is pointed at a new part, which keeps the old declared size.
  const entry = file.lastIndexOf(part) - 46;
  file.writeUInt32LE(bomb.length, entry + 20);
  file.writeUInt32LE(file.length, entry + 42);
  const upload = Buffer.concat([file, Buffer.alloc(30), bomb]);

  const { body } = await tryAdmin("POST", `/groups/${group.id}/imports/bookings?property=beach`, upload);

  expect(body.error.message).toContain("unpacks to more than");
});
