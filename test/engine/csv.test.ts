import { expect, test } from "vitest";
import { csvRows } from "../../src/engine/importing/csv.ts";
import { kindNamed } from "../../src/engine/importing/define.ts";
import { FEATURES } from "../../src/features.ts";

test("text that starts like a formula is written as text", () => {
  const line = csvRows(kindNamed(FEATURES, "bookings"), [
    { booking_id: "=1+1", phone: "+44 20", notes: "'@x", adults: 2 },
  ]);
  expect(line).toBe("'=1+1,,,,,,'+44 20,,,2,,,,,,,''@x,,,,\n");
});
