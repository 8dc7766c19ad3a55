import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { databaseOf } from "../../../src/engine/store/database.ts";
import { scopeOf } from "../../../src/engine/store/scope.ts";
import { HOLD_MS } from "../../../src/features/reservations/rules/reservations.ts";
import { Loyalty } from "../../../src/features/reservations/store/loyalty.ts";
import { checkout, overtaken } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";

const ADA = { guest_email: "ada@example.com" };
const balanceOf = async (guest) => (await guest.call("check_loyalty")).points_balance;

test("a guest sees their own account only, and staff must name one", async () => {
  const { group, guest, desk } = await checkout();
  const account = { points_balance: 20_000, tier: "gold", as_of: new Date().toISOString() };
  expect(await guest.call("check_loyalty")).toMatchObject(account);
  expect(await desk.call("check_loyalty", { guest_email: "ADA@example.com" })).toMatchObject(account);
  expect(await desk.refusal("check_loyalty")).toMatch(/^invalid: Give guest_email/);

  const unknown = await desk.refusal("check_loyalty", { guest_email: "bo@example.com" });
  expect(unknown).toMatch(/^not_found/);
  const other = await group.as("guest", { email: "bo@example.com" });
  expect(await other.refusal("check_loyalty", ADA)).toBe(unknown);
  expect(await other.refusal("check_loyalty")).toBe(unknown);
});

test("a link to one of a member's stays does not reach their account", async () => {
  const { group } = await checkout();
  const seenBy = (guest) =>
    new Loyalty(scopeOf(databaseOf(env.DB, group.id), { guest }, new Date().toISOString()));
  const link = { kind: "stay", stay: { propertyId: "beach", bookingId: "PMS-1" } };
  expect(await seenBy(link).find(ADA.guest_email)).toBeUndefined();
  expect(await seenBy(null).find(ADA.guest_email)).toMatchObject({ balance: 20_000 });
});

test("a store that cannot be read is unavailable, and never a balance of zero", async () => {
  const { guest } = await checkout();
  const database = Object.getPrototypeOf(env.DB);
  const { prepare } = database;
  const outage = vi.spyOn(database, "prepare").mockImplementation(function (query) {
    if (query.includes('"members"')) throw new Error("D1_ERROR: Network connection lost.");
    return prepare.call(this, query);
  });
  onTestFinished(() => outage.mockRestore());
  expect(await guest.refusal("check_loyalty")).toMatch(/^unavailable/);
});

test("points count across hotels, come back on a lapse, and stay spent once confirmed", async () => {
  const { group, guest, book } = await checkout();
  await guest.call("pay_booking", { booking_id: await book({ points: 300 }), method: "on_arrival" });
  await book({ property: "lodge", points: 700 });
  advanceClock(HOLD_MS - 1);
  expect(await balanceOf(guest)).toBe(19_000);
  advanceClock(1);
  expect(await balanceOf(guest)).toBe(19_700);
  await group.load("members", [{ email: ADA.guest_email, tier: "gold", points: 100 }]);
  expect(await balanceOf(guest)).toBe(0);
});

test("points above the balance or the price, or of no member, are refused", async () => {
  const { guest, book } = await checkout();
  await expect(book({ points: 20_001 })).rejects.toThrow(/conflict: The balance is 20000/);
  await expect(book({ points: 10_006 })).rejects.toThrow(/invalid: .* at most 10005/);
  await expect(book({ points: 1, traveler_email: "bo@example.com" })).rejects.toThrow(/not_found/);
  expect(await balanceOf(guest)).toBe(20_000);
});

test("the same points cannot be spent twice", async () => {
  const { guest, desk, book, search } = await checkout();
  await book({ points: 10_000 });
  const [{ offer_id }] = (await search()).offers;
  const spend = (who) => () =>
    who.attempt("create_booking", {
      offer_id,
      traveler_name: "Ada",
      traveler_email: ADA.guest_email,
      points: 6000,
    });
  expect(await overtaken(spend(guest), spend(desk))).toEqual(["conflict", "ok"]);
  expect(await balanceOf(guest)).toBe(4000);
});
