// @module-tag slow
import { expect } from "vitest";
import { browserTest, expectAccessible, newPage, pointOn, pressedAt } from "../../support/e2e/browser.ts";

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
    const approve = transcript.getByRole("button", { name: "Approve" });
    const point = await pointOn(approve);
    // A card comes without a new page, perhaps where the last one was approved, so it needs a pause of its own.
    await page.evaluate(() => document.body.classList.remove("follows-form"));
    expect(await pressedAt(page, point)).toEqual({ atFirst: undefined, later: "Approve" });
    await approve.click();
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

    await page.getByRole("link", { name: "Write a journal" }).click();
    await page.getByLabel("Hotel").selectOption("mountain-lodge");
    await page.getByRole("button", { name: "Continue" }).click();
    for (const [line, account, side] of [
      ["Line 1", "6100", "Debit"],
      ["Line 2", "1000", "Credit"],
    ]) {
      const fields = page.getByRole("group", { name: line });
      await fields.getByLabel("Account").selectOption(account);
      await fields.getByRole("textbox", { name: side }).fill("12.50");
    }
    await page.getByLabel("Reason").fill("Terminal rental");
    await expectAccessible(page, "journal");
    await page.getByRole("button", { name: "Preview" }).click();
    await page.getByText(/Journal of USD\s12.50/).waitFor();
    await page.getByRole("button", { name: "Change it" }).click();
    expect(await page.getByLabel("Reason").inputValue()).toBe("Terminal rental");
  },
);
