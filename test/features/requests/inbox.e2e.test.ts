// @module-tag slow
import { stringify } from "csv-stringify/sync";
import { expect, onTestFinished } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import {
  browserTest,
  expectAccessible,
  newPage,
  pointOn,
  pressedAt,
  SITE,
} from "../../support/e2e/browser.ts";
import { newGroup, server } from "../../support/e2e/server.ts";
import { joinByPasskey } from "../../support/e2e/sign-in.ts";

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
    const card = page.locator("section", { has: page.locator("blockquote", { hasText: reason }) });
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
    expect(await card.getByRole("button").count()).toBe(0);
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

/** A manager's page in a new group, where six requests wait for each of the buttons in `BUTTONS`. */
async function busyHotel() {
  const groupId = await newGroup();
  const stay = {
    property: "beach",
    check_in: "2040-03-14",
    check_out: "2040-03-17",
    status: "confirmed",
    total: "900.00",
  };
  const stays = [1, 2, 3, 4, 5, 6].map((n) => ({ ...stay, booking_id: `B${n}`, guest_name: `Guest ${n}` }));
  await server.admin("POST", `/groups/${groupId}/imports/bookings`, stringify(stays, { header: true }));
  const clerk = { role: "front_desk", email: "dana@example.com", rate_limit: 1000 };
  const { key } = await server.admin("POST", `/groups/${groupId}/keys`, clerk);
  const desk = await connect({ url: server.url, key });
  onTestFinished(() => desk.close());
  for (const { booking_id } of stays) {
    await desk.call("issue_credit_request", { booking_id, amount: 5, reason: "A cold breakfast." });
    await desk.call("issue_credit_request", { booking_id, amount: 75, reason: "A noisy night." });
    await desk.call("create_booking_request", { booking_id, kind: "late_checkout", details: "Until 14:00." });
  }
  const page = await newPage();
  await joinByPasskey(page, groupId, { role: "manager", email: "mia@example.com" });
  return { page, base: `/console/${groupId}` };
}

const BUTTONS = [
  ["Mark posted", "requests/to-post?kind=credit", "Credit of USD\u00a05.00"],
  ["Approve", "requests?kind=credit", "Credit of USD\u00a075.00"],
  ["Mark done", "requests?kind=late_checkout", "Late check-out"],
];

/** With the guest whose request is decided there. */
const SCREENS = [
  [1, { javaScriptEnabled: true, viewport: { width: 1280, height: 1000 } }],
  [3, { javaScriptEnabled: false, viewport: { width: 1280, height: 1000 } }],
  [4, { javaScriptEnabled: true, viewport: { width: 375, height: 740 } }],
  [5, { javaScriptEnabled: false, viewport: { width: 375, height: 740 } }],
];

browserTest("two clicks at one point make one decision, and the page keeps its place", async () => {
  const { page: signedIn, base } = await busyHotel();
  const storageState = await signedIn.context().storageState();
  for (const [guest, screen] of SCREENS) {
    const context = await signedIn
      .context()
      .browser()
      .newContext({ ...screen, baseURL: SITE, storageState });
    onTestFinished(() => context.close());
    const page = await context.newPage();
    for (const [name, path, title] of BUTTONS) {
      await page.goto(`${base}/${path}`);
      const cards = page.locator("section:has(blockquote)");
      const card = cards.filter({ hasText: `Guest ${guest}` });
      const titles = await cards.locator("h2").allInnerTexts();
      const count = async () => Number.parseInt(await page.locator(".page-head .badge").innerText(), 10);
      const before = await count();
      const button = card.getByRole("button", { name });
      if (screen.viewport.width < 400) {
        expect(await button.isVisible()).toBe(false);
        await card.getByText("Review").click();
      }
      if (name === "Mark posted") await card.getByLabel("PMS reference").fill(`F-${guest}`);
      const { x, y } = await pointOn(button);
      const { y: top } = await card.boundingBox();

      await page.mouse.click(x, y);
      await page.waitForTimeout(300);
      await page.mouse.click(x, y);
      await card.getByText(`${title} for Guest ${guest} (B${guest}).`).waitFor({ timeout: 10_000 });
      await page.waitForLoadState();
      // However late the second click comes, it lands on the decided card, which has no button.
      const box = await card.boundingBox();
      expect([box.y <= y, y <= box.y + box.height], name).toEqual([true, true]);
      expect(await card.getByRole("button").count()).toBe(0);
      if (screen.javaScriptEnabled) expect(Math.abs(box.y - top), name).toBeLessThan(2);
      expect(await cards.locator("h2").allInnerTexts()).toEqual(titles);
      await page.reload();
      expect(await count()).toBe(before - 1);
    }
  }
  await signedIn.goto(`${base}/requests`);
  await signedIn.getByRole("button", { name: "Approve" }).first().click();
  await signedIn.getByText("Approved. It is now").waitFor();
  await expectAccessible(signedIn, "decided");

  await signedIn.goto(`${base}/requests/to-post`);
  await signedIn.getByLabel("PMS reference").first().fill("F-1");
  await signedIn.getByRole("button", { name: "Mark posted" }).first().click();
  await signedIn.getByLabel("this reference is right for both").check();
  await expectAccessible(signedIn, "same-reference");
  await signedIn.getByRole("button", { name: "Mark posted" }).click();
  await signedIn.getByText("Marked posted as F-1.").waitFor();
  expect(new URL(signedIn.url()).pathname).toBe(`${base}/requests/to-post`);
});

browserTest("a click that comes before the page has jumped to the decided card presses nothing", async () => {
  const { page, base } = await busyHotel();
  await page.goto(`${base}/requests?kind=credit`);
  const approve = page.getByRole("button", { name: "Approve" });
  await approve.last().click();
  await page.getByText("Approved. It is now").waitFor();
  await page.waitForLoadState();
  await page.evaluate(() => scrollTo(0, 0));

  for (const control of [approve.first(), page.getByRole("link", { name: "To post" })]) {
    expect(await pressedAt(page, await pointOn(control))).toEqual({
      atFirst: undefined,
      later: await control.textContent(),
    });
  }
});

browserTest(
  "a double click on a request's title does not approve it, and a blank reason is not sent",
  async () => {
    const { page, base } = await busyHotel();
    await page.goto(`${base}/requests?kind=credit`);
    await page.getByRole("link", { name: "Credit of" }).first().click();
    await page.waitForURL("**/REQ-*");
    const approve = await pointOn(page.getByRole("button", { name: "Approve" }));
    expect(await pressedAt(page, approve)).toEqual({ atFirst: undefined, later: "Approve" });

    await page.getByText("Reject…").click();
    await page.getByLabel("Reason").fill("   ");
    expect(await page.getByLabel("Reason").evaluate(({ validity }) => validity.valid)).toBe(false);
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
