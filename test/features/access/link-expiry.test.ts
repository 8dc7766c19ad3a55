import { expect, test } from "vitest";
import { defaultLinkExpiry } from "../../../src/features/access/guest-links/rules.ts";

test.each([
  ["2030-01-05", "2030-01-07T00:00:00.000Z"],
  ["2029-06-01", "2030-01-02T00:00:00.000Z"],
  ["9999-12-31", "2031-07-05T00:00:00.000Z"],
])("a link for a check-out on %s lasts until %s", (checkOut, expiry) => {
  expect(defaultLinkExpiry(checkOut, "2030-01-01T00:00:00.000Z")).toBe(expiry);
});
