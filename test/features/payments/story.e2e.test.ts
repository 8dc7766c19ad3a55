// @module-tag slow
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import { addDays } from "../../../src/kernel/dates.ts";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { cliJson, newGroup, scratchFolder, server } from "../../support/e2e/server.ts";
import { joinByPasskey } from "../../support/e2e/sign-in.ts";
import { onLoopback } from "../../support/pms/loopback.ts";
import { newFakeStripe } from "../../support/stripe.ts";

const inDays = (days) => addDays(new Date().toISOString().slice(0, 10), days);
const STAY = { check_in: inDays(7), check_out: inDays(9), adults: 2 };
const HOTELS = [
  {
    property: "beach",
    currency: "USD",
    rates: ["189.99", "219.50"],
    total: "409.49",
    shown: "409.49",
    atStripe: 40949,
  },
  {
    property: "kyoto",
    currency: "JPY",
    rates: ["18001", "21000"],
    total: "39001",
    shown: "39,001",
    atStripe: 39001,
  },
  {
    property: "gulf",
    currency: "KWD",
    rates: ["45.125", "50.005"],
    total: "95.130",
    shown: "95.130",
    atStripe: 95130,
  },
];

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });
const textAt = async (url) => (await (await fetch(url)).text()).replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");

/** Gives the fake, and the options that connect it. */
async function stripeAccount() {
  const fake = newFakeStripe();
  const { url, close } = await onLoopback(fake);
  onTestFinished(close);
  const file = join(scratchFolder(), "stripe.json");
  writeFileSync(file, JSON.stringify(fake.credentials));
  return { fake, options: ["--base-url", url, "--credentials", file] };
}

async function openForSale(group, { property, currency, rates }) {
  const api = (method, path, body) => server.admin(method, `/groups/${group}${path}`, body);
  if (property !== "beach")
    await api("POST", "/properties", { id: property, name: property, time_zone: "UTC", currency });
  await api("PATCH", `/properties/${property}`, {
    address: "1 Shore Road, Miami",
    phone: "+44 20 7946 0100",
  });
  const room = { property, room_type: "Ocean King", rooms: 2, capacity: 2, free_cancellation_days: 2 };
  const nights = rates.map((rate, night) => ({ ...room, date: inDays(7 + night), rate }));
  await api("POST", "/imports/allotments", stringify(nights, { header: true }));
  const { fake, options } = await stripeAccount();
  fake.webhookUrl = (
    await cliJson(`payments connect --group ${group} --property ${property}`, ...options)
  ).webhook_url;
  return fake;
}

function linesIn(element) {
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getClientRects().length;
}

async function payInBrowser(paymentUrl, { shown }) {
  const page = await newPage();
  await page.goto(paymentUrl);
  await page.getByText("Cancelling is free until").waitFor();
  await expectAccessible(page, "pay");
  await page.setViewportSize({ width: 375, height: 700 });
  for (const text of ["BK-", "+44 20 7946 0100"])
    expect(await page.getByText(text).evaluate(linesIn), text).toBe(1);
  await page.getByRole("button", { name: `Pay USD ${shown} by card` }).click();
  await page.getByRole("button", { name: "Pay", exact: true }).click();
  await page.getByRole("link", { name: "Open your confirmation" }).click();
  await page.getByRole("heading", { name: "Your booking is confirmed" }).waitFor();
  await expectAccessible(page, "confirmation");
}

async function payByHttp(paymentUrl, { currency, shown }) {
  expect(await textAt(paymentUrl)).toContain(`Pay ${currency} ${shown} by card`);
  const sent = await fetch(paymentUrl, {
    method: "POST",
    redirect: "manual",
    headers: { Origin: new URL(paymentUrl).origin },
  });
  expect(sent.status).toBe(303);
  const back = await fetch(sent.headers.get("Location"), { method: "POST" });
  expect(await back.text()).toContain("paid and confirmed");
}

browserTest("a guest pays by link, cancels, and gets back the same amount, in USD, JPY and KWD", async () => {
  const group = await newGroup();
  const manager = await newPage();
  const [fakes, { key }] = await Promise.all([
    Promise.all(HOTELS.map((hotel) => openForSale(group, hotel))),
    server.admin("POST", `/groups/${group}/keys`, {
      role: "guest",
      email: "ada@example.com",
      rate_limit: 1000,
    }),
    joinByPasskey(manager, group, { role: "manager", email: "mia@example.com" }),
  ]);
  const guest = await connect({ url: server.url, key });
  onTestFinished(() => guest.close());

  for (const [index, hotel] of HOTELS.entries()) {
    const { property, currency, shown, atStripe } = hotel;
    const [fake, total] = [fakes[index], { amount: hotel.total, currency }];
    const [offer] = (await guest.call("search_hotels", { ...STAY, property })).offers;
    expect(offer.total).toEqual(total);
    const { booking_id } = await guest.call("create_booking", {
      offer_id: offer.offer_id,
      traveler_name: "Ada Okafor",
    });
    const standing = () => guest.call("get_booking", { booking_id });

    const { payment_url } = await guest.call("pay_booking", { booking_id, method: "link" });
    await (currency === "USD" ? payInBrowser : payByHttp)(payment_url, hotel);
    expect(await standing()).toMatchObject({ status: "confirmed", total, paid: total });
    const charged = { currency: currency.toLowerCase() };
    expect(fake.sessions).toMatchObject([{ ...charged, amount_total: atStripe, payment_status: "paid" }]);

    fake.refundStatus = "pending";
    const { request_id } = await guest.call("request_cancellation", {
      booking_id,
      reason: "We cannot travel.",
    });
    await manager.goto(`/console/${group}/requests/${request_id}`);
    expect(fake.refunds).toEqual([]);
    await manager.getByRole("button", { name: "Approve" }).click();
    await eventually(() => expect(fake.refunds).toHaveLength(1));
    const { receipt_url, ...cancelled } = await standing();
    expect(cancelled).toMatchObject({ status: "cancelled", refund_pending: total });
    expect(await textAt(receipt_url)).toContain(`Refund on its way ${currency} ${shown}`);

    expect((await fake.send(fake.settleRefund())).status).toBe(200);
    expect(await standing()).toMatchObject({ paid: total, refunded: total });
    expect(await textAt(receipt_url)).toContain(`Refunded ${currency} ${shown}`);
    expect(fake.refunds).toMatchObject([{ ...charged, amount: atStripe }]);
  }
});

test("the operator connects Stripe, reads the status and disconnects", async () => {
  const group = await newGroup();
  const { fake, options } = await stripeAccount();
  async function expectRun(exitCode, words, line, ...more) {
    const run = await server.cli(["payments", ...line.split(" "), "--group", group, ...more]);
    expect(run.stdout + run.stderr).toMatch(words);
    for (const secret of Object.values(fake.credentials))
      expect(run.stdout + run.stderr).not.toContain(secret);
    expect(run.exitCode).toBe(exitCode);
  }
  await expectRun(2, "a JSON file with secret_key, webhook_secret", "connect --property beach");
  await expectRun(
    0,
    /test mode.*hooks\/stripe.*refund\.failed.*only a fake/s,
    "connect --property beach",
    ...options,
  );
  await expectRun(0, /beach +test/, "status");
  await expectRun(0, "Disconnected beach", "disconnect");
  await expectRun(1, "No hotel of this group is connected", "disconnect");
});
