import { expect, test } from "vitest";
import { csvRows } from "../../src/importing/csv.ts";
import { kindNamed } from "../../src/importing/kinds/index.ts";

test("text that starts like a formula is written as text", () => {
  const line = csvRows(kindNamed("bookings"), [
    { booking_id: "=1+1", phone: "+44 20", notes: "'@x", adults: 2 },
  ]);
  expect(line).toBe("'=1+1,,,,,,'+44 20,,,2,,,,,,,''@x\n");
});
