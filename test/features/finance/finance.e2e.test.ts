import { expect } from "vitest";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";

browserTest(
  "from a red check, through the copilot and Approve, to green, and back with Reset demo",
  async () => {
    const page = await newPage();
    await page.goto("/console/coastal/finance");
    await page.getByRole("button", { name: "Thandi Nkosi" }).click();
    const cell = page.getByRole("link", { name: "Room charges at Cape Harbour" });
    expect(await cell.innerText()).toMatch(/Fail\s+ZAR\s385.00/);
    await expectAccessible(page, "dashboard");
    await cell.click();
    await page.getByText("never reached the PMS").waitFor();
    await expectAccessible(page, "check");

    await page.getByRole("button", { name: "Ask copilot" }).click();
    const transcript = page.getByRole("log");
    await transcript.getByRole("button", { name: "Approve" }).click();
    await transcript.getByText("The check passes.").waitFor();
    expect(await transcript.locator("summary").allInnerTexts()).toEqual([
      "check_room_charges",
      "get_folio",
      "check_room_charges",
    ]);
    await expectAccessible(page, "copilot");

    await page.getByRole("link", { name: "Morning checks" }).click();
    expect(await cell.innerText()).toMatch(/Pass\s+1 to post/);
    await page.getByText("Reset demo").click();
    await page.getByText("It cannot be undone.").waitFor();
    expect(await cell.innerText()).toMatch(/Pass/);
    await page.getByRole("button", { name: "Delete and reset" }).click();
    await page.getByText("four problems are back").waitFor();
    expect(await cell.innerText()).toMatch(/Fail/);
  },
);
