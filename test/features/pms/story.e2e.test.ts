import { expect, onTestFinished, vi } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import { addDays, localTime } from "../../../src/kernel/dates.ts";
import { browserTest, newPage } from "../../support/e2e/browser.ts";
import { newGroup, server } from "../../support/e2e/server.ts";
import { joinByPasskey } from "../../support/e2e/sign-in.ts";
import { apaleoFake } from "../../support/pms/apaleo.ts";
import { newFakePms } from "../../support/pms/fake.ts";
import { onLoopback } from "../../support/pms/loopback.ts";

/** A hotel that posts to its PMS, where Ada spent last night. Yesterday's business day is still open. */
async function connectedHotel() {
  const now = new Date().toISOString();
  // Midnight must not pass during the test.
  const timeZone = ["America/New_York", "Asia/Tokyo"].find((zone) => localTime(now, zone).time < "23:00");
  const fake = newFakePms(apaleoFake, { timeZone });
  const stay = fake.addStay();
  fake.addLine(stay, { amount: 300, date: addDays(localTime(now, timeZone).date, -1) });
  const { url, close } = await onLoopback(fake);
  onTestFinished(close);

  const group = await newGroup();
  const api = (method, path, body) => server.admin(method, `/groups/${group}${path}`, body);
  await api("PATCH", "/properties/beach", { time_zone: timeZone, day_cutoff: "23:59" });
  const { system, hotelCode, credentials, settings, tokenPath } = fake;
  await api("PUT", "/pms/beach", {
    system,
    hotel_code: hotelCode,
    credentials,
    settings,
    base_url: url,
    token_url: url + tokenPath,
    posting: true,
  });
  onTestFinished(() => api("DELETE", "/pms/beach"));
  return { group, api, stay };
}

async function consoleOf(group, role) {
  const page = await newPage();
  await joinByPasskey(page, group, { role, email: `${role}@example.com` });
  return page;
}

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

browserTest("a credit goes from the desk to the folio, the morning check and the auditor", async () => {
  const { group, api, stay } = await connectedHotel();
  const [manager, finance, auditor] = await Promise.all(
    ["manager", "finance", "auditor"].map((role) => consoleOf(group, role)),
  );
  const clerk = { role: "front_desk", email: "dana@example.com", rate_limit: 1000 };
  const desk = await connect({ url: server.url, key: (await api("POST", "/keys", clerk)).key });
  onTestFinished(() => desk.close());
  await eventually(async () => expect((await api("GET", "/pms")).hotels[0].state).toBe("live"));

  const { bookings } = await desk.call("lookup_booking", { guest_email: stay.email });
  const [{ booking_id }] = bookings;
  const reason = "The air conditioning failed overnight.";
  const { request_id, approval_url } = await desk.call("issue_credit_request", {
    booking_id,
    amount: 75,
    reason,
  });
  const credits = () => stay.lines.filter(({ amount }) => amount < 0);
  await manager.goto(new URL(approval_url).pathname);
  expect(credits()).toEqual([]);
  await manager.getByRole("button", { name: "Approve" }).click();

  const { reference } = await eventually(async () => {
    const { requests } = await desk.call("list_requests", { booking_id });
    expect(requests).toMatchObject([{ request_id, status: "posted" }]);
    return requests[0];
  });
  await manager.getByRole("link", { name: "Closed" }).click();
  await manager.getByText(`PMS reference ${reference}`).waitFor();

  // An earlier cut-off closes yesterday.
  await api("PATCH", "/properties/beach", { day_cutoff: "00:00" });
  await finance.goto(`/console/${group}/finance`);
  const check = finance.getByRole("link", { name: "Credits at Beach Hotel" });
  expect(await check.innerText()).toMatch(/Pass/);
  await check.click();
  await finance.getByText("each compared with the folios: 1.").waitFor();

  await auditor.getByRole("link", { name: "Audit log" }).click();
  await auditor.getByLabel("Booking").fill(booking_id);
  await auditor.getByRole("button", { name: "Show" }).click();
  await auditor.waitForURL(({ searchParams }) => searchParams.has("booking_id"));
  await auditor.getByText("were sound when they were last checked").waitFor();
  const trail = await auditor.getByRole("row").filter({ hasText: request_id }).allInnerTexts();
  expect(trail.toReversed().join("\n")).toMatch(
    /dana@example.com.*issue_credit_request.*manager@example.com.*approve_request\s+approved.*pms\.post\s+posted.*75\.00/s,
  );

  expect(credits()).toMatchObject([{ amount: -75 }]);
  expect(JSON.stringify(credits())).toContain(request_id);
});
