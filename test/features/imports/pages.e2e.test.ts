// @module-tag slow
import { expect } from "vitest";
import { browserTest, expectAccessible, newPage, pointOn, pressedAt } from "../../support/e2e/browser.ts";
import { newGroup, server } from "../../support/e2e/server.ts";
import { joinByPasskey } from "../../support/e2e/sign-in.ts";

const FILE = `Booking ID,Guest name,Arrival,Departure,Total,Passport
B1,Ada Okafor,2026-03-14,2026-03-17,900.00,X123
B2,Tom Reed,2026-03-17,2026-03-14,80.00,X456
`;

browserTest(
  "an admin picks a file once, previews it and imports its good rows",
  { timeout: 90_000 },
  async () => {
    const group = await newGroup();
    const stored = async () => (await server.admin("GET", `/groups/${group}/exports/bookings`)).bookings;
    const page = await newPage();
    await joinByPasskey(page, group, { email: "ines@example.com", role: "admin" });
    await page.getByRole("link", { name: "Data", exact: true }).click();
    await page.waitForURL("**/data");

    const file = { name: "arrivals.csv", mimeType: "text/csv", buffer: Buffer.from(FILE) };
    await page.locator("input[type=file]").setInputFiles(file);
    await page.getByRole("button", { name: "Preview" }).click();
    await page.getByRole("heading", { name: "Preview of arrivals.csv" }).waitFor();
    expect(await page.locator("#result").innerText()).toMatch(/USD\s900.00.*Passport/s);
    expect(await stored()).toEqual([]);
    await expectAccessible(page, "data-preview");

    const importButton = page.getByRole("button", { name: "Import the good rows" });
    expect((await pressedAt(page, await pointOn(importButton))).atFirst).toBeUndefined();
    await importButton.click();
    await page.getByText("1 row was left out.").waitFor();
    expect(await page.locator("#feeds").innerText()).toMatch(/Beach Hotel\s+Bookings\s+just now/);
    expect(await stored()).toMatchObject([{ booking_id: "B1" }]);
  },
);

browserTest("an admin maps a strange file with drop-downs, and only once", { timeout: 90_000 }, async () => {
  const group = await newGroup();
  const page = await newPage();
  await joinByPasskey(page, group, { email: "ines@example.com", role: "admin" });
  await page.getByRole("link", { name: "Data", exact: true }).click();
  await page.waitForURL("**/data");
  const rows = Array.from(
    { length: 1499 },
    (_, n) => `K${n},Ada Okafor,2026-03-14,2026-03-17,Zugesagt?,X123`,
  );
  const buffer = Buffer.from(["Kenn,Guest name,Arrival,Departure,Status,Passport", ...rows].join("\n"));
  const preview = async (name) => {
    await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer });
    await page.getByRole("button", { name: "Preview" }).click();
  };
  const apply = () => page.getByRole("button", { name: "Apply these choices" }).click();

  await preview("monday.csv");
  await page.getByText("name your column with the drop-downs under Columns").waitFor();
  await page.getByLabel("Read Kenn as").selectOption("booking_id");
  await apply();
  await page.getByText("1,499 rows").waitFor();
  expect(await page.locator("#result").innerText()).not.toMatch(/--|X123|Okafor/);
  await expectAccessible(page, "data-mapping");

  await page.getByLabel("Zugesagt? means").selectOption("confirmed");
  await apply();
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByText("The import is complete.").waitFor();

  await preview("tuesday.csv");
  await page.getByRole("heading", { name: "Preview of tuesday.csv" }).waitFor();
  expect(await page.locator("#result").innerText()).toMatch(/UNCHANGED\s+1,499.*Kenn is read as booking_id/s);
});
