import { expect, test } from "vitest";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { FOUR_PROBLEMS, newStory, property } from "../../support/worker/story.ts";

async function atJournal(group) {
  const browser = await atConsole(group, "finance");
  const blank = await browser.get("finance/journal");
  const date = /name="date" value="([^"]*)"/.exec(blank.html.replace(' type="date"', ""))[1];
  const lines = { account_1: "6100", debit_1: "20", account_3: "1150", credit_3: "20.00" };
  const write = (more) =>
    browser.post("finance/journal", { property, date, reason: "A fee", ...lines, ...more });
  return { browser, blank, write };
}

test("a journal written by hand is previewed, approved once, audited and resolves its exception", async () => {
  const group = await newStory();
  const { browser, blank, write } = await atJournal(group);
  const [, exception_id] = /<option value="(card\/[^"]*)"/.exec(blank.html);

  for (const [mistake, cause] of [
    [{ credit_3: "19" }, "does not balance"],
    [{ account_1: "9999" }, "There is no account"],
    [{ account_3: "" }, "Choose an account for line 3"],
    [{ debit_3: "5" }, "Line 3 needs either"],
    [{ debit_1: "1,250" }, "on line 1 is not an amount"],
    [{ debit_1: "20.005" }, "more decimals"],
    [{ debit_1: "2000", credit_3: "2000" }, "journal cap"],
    [{ exception_id, account_3: "1000" }, "must credit 1150"],
  ]) {
    const page = await write(mistake);
    expect(page).toMatchObject({ status: 400, text: expect.stringContaining(cause) });
    expect(page.html).toContain('value="A fee"');
  }
  expect((await write({ lines_shown: 8 })).text).toContain("Line 8");

  const preview = await write({ exception_id, debit_1: " 20,00 " });
  expect(preview.text).toMatch(/Journal of ZAR 20.00.*Card fees.*resolves the card clearing exception/);
  expect(await group.morning()).toEqual(FOUR_PROBLEMS);
  const { action, fields } = formOn(preview, "journal");
  expect((await browser.post(action, { ...fields, reason: "Not shown" })).status).toBe(409);
  const filed = await browser.post(action, fields);
  expect(filed.text).toContain("on the to-post list");
  expect((await browser.post(action, fields)).path).toBe(filed.path);
  expect((await group.morning()).card_clearing).not.toBe("20.00");
  expect((await browser.get("finance/to-post.csv")).html.match(/6100/g)).toHaveLength(1);
  expect((await group.records()).map(({ tool }) => tool)).toContain("decide_fix");
});

test("it waits where a second person must approve, and a manager cannot write one", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  await group.api("PATCH", "", { second_approver: true });
  const { browser, write } = await atJournal(group);
  const { action, fields } = formOn(await write(), "journal");
  expect((await browser.post(action, fields)).text).toContain("waits for a finance person");

  const manager = await atConsole(group, "manager");
  expect((await manager.get("finance")).text).not.toContain("Write a journal");
  expect((await manager.post(action, fields)).status).toBe(403);
});
