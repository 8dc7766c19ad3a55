import { expect } from "vitest";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { connectByOAuth } from "../../support/e2e/oauth-client.ts";

const lookUp = (client, booking_id) => client.callTool({ name: "lookup_booking", arguments: { booking_id } });

browserTest("the demo's desk connects an assistant, read-only", async () => {
  const client = await connectByOAuth(await newPage(), async (page) => {
    await expectAccessible(page, "consent-signed-out");
    await page.getByRole("link", { name: "Sign in as staff" }).click();
    await page
      .getByRole("button", { name: /Front desk/ })
      .first()
      .click();
    await page.getByLabel("Read-only").check();
    await expectAccessible(page, "consent-staff");
  });
  const { tools } = await client.listTools();
  expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
  expect((await lookUp(client, "BR-1042")).structuredContent.bookings[0]).toHaveProperty("phone_last4");
});

browserTest("a guest connects an assistant with the desk's link", { tags: ["slow"] }, async () => {
  const desk = await newPage();
  await desk.goto("/sign-in?next=/console/coastal/bookings/beach-resort/BR-1043");
  await desk
    .getByRole("button", { name: /Front desk/ })
    .first()
    .click();
  await desk.getByRole("button", { name: "Make guest link" }).click();
  const link = await desk
    .getByText(/\/stay\/[\w-]+/)
    .first()
    .textContent();

  const guest = await newPage();
  await guest.goto("/stay/NO-SUCH-CODE");
  await expectAccessible(guest, "stay-unknown");
  await guest.goto(new URL(link).pathname);
  await expectAccessible(guest, "stay");
  const client = await connectByOAuth(guest, (page) => expectAccessible(page, "consent-guest"));
  expect((await lookUp(client, "BR-1043")).structuredContent.bookings).toHaveLength(1);
  expect((await lookUp(client, "BR-1042")).content[0].text).toMatch(/^not_found/);
});
