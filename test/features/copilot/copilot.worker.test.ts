// The scripted model. copilot.e2e.test.ts has the live one, against a fake of its API.
import { expect, test } from "vitest";
import { HOUR_MS } from "../../../src/kernel/dates.ts";
import { countEach, race } from "../../support/worker/assistant.ts";
import { advanceClock } from "../../support/worker/clock.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { overrideSettings } from "../../support/worker/settings.ts";
import { FOUR_PROBLEMS, newFinanceGroup, newStory, property } from "../../support/worker/story.ts";

async function chatAbout(browser, check, date = "2026-03-14") {
  const { path } = await browser.post("finance/copilot", { property, date, check });
  return {
    path,
    ask: (question, headers) => browser.post(`${path}/questions`, { question }, headers),
    entries: async () => JSON.parse((await browser.get(`${path}/transcript.json`)).html).entries,
  };
}

test("a card is decided once, as the person, and the check is run again", async () => {
  const group = await newStory();
  const browser = await atConsole(group, "finance");
  const chat = await chatAbout(browser, "room_charges");
  const page = await chat.ask("What went wrong yesterday?");
  expect(page.text).toMatch(/Scripted answer.*50608.*Folio charge of ZAR 385.00/);
  expect(await group.morning()).toEqual(FOUR_PROBLEMS);

  const { action, fields } = formOn(page, "decisions");
  const clicks = await race(3, () => browser.post(action, fields));
  expect(countEach(clicks.map(({ status }) => status))).toEqual({ 200: 1, 409: 2 });
  expect((await chat.entries()).map(({ kind, tool }) => tool ?? kind)).toEqual([
    ...["question", "check_room_charges", "get_folio", "answer", "propose_folio_charge"],
    ...["decision", "check_room_charges", "answer"],
  ]);
  expect((await group.morning()).room_charges).toBe("pass");
  const records = (await group.records()).filter(({ tool }) => /^(copilot|get_folio|decide_fix)/.test(tool));
  expect(records.map(({ tool }) => tool)).toEqual([
    "copilot.start",
    "copilot.message",
    "get_folio",
    "decide_fix",
  ]);
  expect(new Set(records.map(({ role, subject }) => role + subject)).size).toBe(1);
});

test("a new question leaves an open card undecided, and a second person's approval is only asked for", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  await group.api("PATCH", "", { second_approver: true });
  const browser = await atConsole(group, "finance");
  const chat = await chatAbout(browser, "");
  const left = formOn(await chat.ask("And yesterday's cards?"), "decisions");
  const streamed = await chat.ask("What about yesterday's invoices?", { Accept: "application/x-ndjson" });
  const lines = streamed.html.trim().split("\n").map(JSON.parse);
  expect([...new Set(lines.map(({ kind }) => kind ?? "delta"))]).toEqual([
    "decision",
    "question",
    "call",
    "delta",
    "answer",
    "card",
  ]);
  expect((await browser.post(left.action, left.fields)).status).toBe(409);
  const { action, fields } = formOn(await browser.get(chat.path), "decisions");
  expect((await browser.post(action, fields)).text).toMatch(/Filed.*waits for a finance person/);
  expect(await group.morning()).toEqual(FOUR_PROBLEMS);
});

test("a conversation is one person's, for a day, and messages are capped", async () => {
  await overrideSettings({ COPILOT_MESSAGES_PER_SESSION: 2, COPILOT_MESSAGES_PER_DAY: 3 });
  const group = await newFinanceGroup();
  const [browser, colleague] = [await atConsole(group, "manager"), await atConsole(group, "manager")];
  const chat = await chatAbout(browser, "ad_spend");
  expect((await chat.ask("x".repeat(2001))).status).toBe(400);
  expect((await chat.ask("<b>Why</b> 4111 1111 1111 1111?")).html).toMatch(
    /&lt;b&gt;Why(?!.*4111 1111).*never imported/s,
  );
  expect((await chat.ask("How did we trade?")).text).toContain("No data for 2026-03-14");
  expect(await chat.ask("More?")).toMatchObject({
    status: 429,
    text: expect.stringContaining("its 2 messages"),
  });
  const second = await chatAbout(colleague, "");
  expect((await second.ask("Anything?")).status).toBe(200);
  expect(await second.ask("More?")).toMatchObject({
    status: 429,
    text: expect.stringContaining("3 copilot messages"),
  });

  expect((await colleague.get(chat.path)).status).toBe(404);
  advanceClock(25 * HOUR_MS);
  expect((await (await atConsole(group, "manager", { email: browser.email })).get(chat.path)).status).toBe(
    404,
  );
});

const lastAnswer = async (chat) =>
  (await chat.entries())
    .findLast(({ kind }) => kind === "answer")
    .parts.map(({ text }) => text)
    .join("");

test.each([
  ["approve", "reject", /rejection was not recorded.*is approved.*The check passes/s],
  ["reject", "approve", /approval was not recorded.*A person rejected.*still fails/s],
])(
  "after %s in one tab and %s in another, the copilot says what happened",
  { tags: ["slow"] },
  async (first, second, truth) => {
    const browser = await atConsole(await newStory(), "finance");
    const chats = [await chatAbout(browser, "room_charges"), await chatAbout(browser, "room_charges")];
    const [one, other] = await Promise.all(
      chats.map(async (chat) => formOn(await chat.ask("Yesterday?"), "decisions")),
    );
    await browser.post(one.action, { ...one.fields, decision: first });
    await browser.post(other.action, { ...other.fields, decision: second });

    expect(await lastAnswer(chats[1])).toMatch(truth);
    const { text } = await chats[1].ask("And yesterday, now?");
    expect(text).not.toMatch(/You rejected|Do not propose|conflict:/);
  },
);

test("the script answers for the hotel and day that are named, among the person's own", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  await group.api("POST", "/properties", {
    id: "lodge",
    name: "Pine Lodge",
    time_zone: "UTC",
    currency: "USD",
  });
  const chat = await chatAbout(await atConsole(group, "finance"), "");
  await chat.ask("How did Pine Lodge trade on 2 March 2026?");
  expect(await lastAnswer(chat)).toMatch(/^Pine Lodge, 2 Mar 2026.\nNo data for 2026-03-02/);
  await chat.ask("How did we trade last week?");
  expect(await lastAnswer(chat)).toMatch(/^The script cannot answer/);

  const local = await chatAbout(await atConsole(group, "finance", { properties: [property] }), "");
  await local.ask("How did Pine Lodge trade?");
  expect(await lastAnswer(local)).toMatch(/cannot tell which hotel.*such as Cape Harbour Hotel\.$/);
});
