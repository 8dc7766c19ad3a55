import { expect, onTestFinished } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { server } from "../../support/e2e/server.ts";

async function signedInManager(path) {
  const page = await newPage();
  await page.goto(path);
  await page.getByRole("button", { name: "Priya Raman" }).click();
  await page.waitForURL(`**${path}`);
  return page;
}

async function tabTo(page, control) {
  for (let presses = 0; presses < 100; presses++) {
    await page.keyboard.press("Tab");
    if (await control.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error("The keyboard never reached it.");
}

browserTest(
  "the desk asks for 75, a manager approves, it is posted once, and the desk sees that",
  async () => {
    const desk = await connect({ url: server.url, key: server.keys.front_desk });
    onTestFinished(() => desk.close());
    const booking_id = "BR-1041";
    const reason = "The air conditioning failed overnight, and we had no other room to offer.";
    const credit = await desk.call("issue_credit_request", { booking_id, amount: 75, reason });
    expect(credit.status).toBe("pending_manager_approval");
    const details = "Until 14:00 if possible. Their flight leaves in the evening.";
    await desk.call("create_booking_request", { booking_id: "BR-1039", kind: "late_checkout", details });

    const page = await signedInManager(new URL(credit.approval_url).pathname);
    await expectAccessible(page, "request");
    await page.getByRole("link", { name: "Inbox" }).click();
    const card = page.locator("section", { hasText: reason });
    expect(await card.innerText()).toContain("Asked by Diego Marín");
    await expectAccessible(page, "inbox");
    await tabTo(page, card.getByRole("button", { name: "Approve" }));
    await page.keyboard.press("Enter");
    await page.getByText("Approved. It is now on the to-post list.").waitFor();

    await page.getByRole("link", { name: "To post" }).click();
    await card.getByText("Reverse…").click();
    await expectAccessible(page, "to-post");
    await card.getByLabel("PMS reference").fill("FOLIO-88213");
    await card.getByRole("button", { name: "Mark posted" }).click();
    await page.getByText("Marked posted as FOLIO-88213.").waitFor();
    expect(await card.count()).toBe(0);
    await page.getByRole("link", { name: "Closed" }).click();
    await page.getByText("PMS reference FOLIO-88213").waitFor();
    await expectAccessible(page, "closed");

    const { request_id } = credit;
    const again = await desk.attempt("update_request", {
      request_id,
      action: "mark_posted",
      reference: "F-2",
    });
    expect(again.content[0].text).toMatch(/^conflict:/);
    const { requests } = await desk.call("list_requests", { booking_id });
    expect(requests).toContainEqual(
      expect.objectContaining({ request_id, status: "posted", reference: "FOLIO-88213" }),
    );
  },
);

browserTest("a manager finds a booking, reads its suspect text and makes a guest link", async () => {
  const page = await signedInManager("/console/coastal/bookings");
  await expectAccessible(page, "bookings");
  await page.getByRole("searchbox").fill("ML-2001");
  await page.keyboard.press("Enter");
  await page.waitForURL(/query=ML-2001/);
  await page.getByRole("table").getByRole("link").click();
  expect(await page.locator("blockquote:has(mark)").innerText()).toMatch(/waive/i);
  await expectAccessible(page, "booking");
  await page.getByRole("button", { name: "Make guest link" }).click();
  await page.getByRole("img", { name: "QR code" }).waitFor();
  await expectAccessible(page, "guest-link");
});
