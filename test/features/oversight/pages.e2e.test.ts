// @module-tag slow
import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { newGroup, server } from "../../support/e2e/server.ts";
import { joinByPasskey } from "../../support/e2e/sign-in.ts";

const BOOKINGS = `booking_id,property,guest_name,check_in,check_out,status,total
B1,beach,Ada Okafor,2026-03-14,2026-03-17,confirmed,900.00
B2,beach,Ben Adler,2026-03-14,2026-03-17,confirmed,900.00
`;

async function giveCredits(group, email, amount) {
  const { key } = await server.admin("POST", `/groups/${group}/keys`, { email, role: "front_desk" });
  const desk = await connect({ url: server.url, key });
  onTestFinished(() => desk.close());
  for (const booking_id of ["B1", "B2"]) {
    await desk.call("issue_credit_request", { booking_id, amount, reason: "A noisy night." });
  }
  await desk.attempt("get_control_report");
}

browserTest("an auditor reads the report, downloads a table and filters the log", async () => {
  const group = await newGroup();
  await server.admin("POST", `/groups/${group}/imports/bookings`, BOOKINGS);
  await giveCredits(group, "tom@example.com", 45);
  await giveCredits(group, "mia@example.com", 4);
  const page = await newPage();
  await joinByPasskey(page, group, { email: "ines@example.com", name: "Inês Duarte", role: "auditor" });

  expect(await page.getByRole("img", { name: "Totals in USD" }).textContent()).toMatch(/tom@.*90\.00.*8\.00/);
  await expectAccessible(page, "control-report");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download CSV of Just under the booking limit" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/tom@example.com,.*,2,90.00,USD,beach,50.00/);

  await page.getByRole("link", { name: "Audit log" }).click();
  await page.getByLabel("Booking").fill("B2");
  await page.getByRole("button", { name: "Show" }).click();
  await page.getByRole("heading", { name: "Records: 2" }).waitFor();
  await expectAccessible(page, "audit-log");

  await page.getByRole("button", { name: "Verify now" }).click();
  await page.getByText(/Checked all \d+ records, and found no break/).waitFor();
  await page.getByText("The last check of the whole log finished").waitFor();
});
