import { expect, test } from "vitest";
import { HOLD_MS } from "../../../src/features/reservations/rules/reservations.ts";
import { checkout, overtaken, usd } from "../../support/worker/checkout.ts";
import { advanceClock } from "../../support/worker/clock.ts";

const TEN = { code: "TEN", percent: 10 };

test("a percentage is of the whole price, with half a cent rounded for the guest, and is taken once", async () => {
  const { guest, book } = await checkout({ coupons: [TEN, { code: "FIVE", amount: "5.00" }] });
  const booking_id = await book({ points: 500 });
  const discounted = { coupon: "TEN", discount: usd("10.01"), total: usd("85.04") };
  const args = { booking_id, code: " ten " };
  expect(await guest.call("apply_coupon", args)).toMatchObject({ ...discounted, duplicate: false });
  expect(await guest.call("apply_coupon", args)).toMatchObject({ ...discounted, duplicate: true });
  expect(await guest.refusal("apply_coupon", { booking_id, code: "FIVE" })).toMatch(/^conflict: .* only one/);
  expect(await guest.call("get_booking", { booking_id })).toMatchObject(discounted);
});

test("a coupon's hotel, local dates and minimum are kept, each to its edge", async () => {
  const coupons = [
    { ...TEN, code: "EARLY", first_date: "2040-03-02" },
    { ...TEN, code: "LATE", last_date: "2040-02-29" },
    { ...TEN, code: "DEAR", minimum: "100.06" },
    { ...TEN, code: "LODGE", property: "lodge" },
    { code: "EDGE", amount: "7.50", first_date: "2040-03-01", last_date: "2040-03-01", minimum: "100.05" },
  ];
  const { guest, book } = await checkout({ coupons });
  const booking_id = await book();
  const refusal = (code) => guest.refusal("apply_coupon", { booking_id, code });
  expect(await refusal("EARLY")).toMatch(/^invalid: .* before 2040-03-02/);
  expect(await refusal("LATE")).toMatch(/^invalid: .* expired/);
  expect(await refusal("DEAR")).toMatch(/^invalid: .* 100.06 USD/);
  expect(await refusal("LODGE")).toMatch(/^not_found/);
  expect((await guest.call("apply_coupon", { booking_id, code: "EDGE" })).total).toEqual(usd("92.55"));
});

test("the total stops at zero, and spent points are never swallowed", async () => {
  const { guest, book } = await checkout({ coupons: [{ code: "BIG", amount: "500.00" }] });
  const free = await guest.call("apply_coupon", { booking_id: await book(), code: "BIG" });
  expect(free).toMatchObject({ discount: usd("100.05"), total: usd("0.00") });
  const withPoints = { booking_id: await book({ points: 1 }), code: "BIG" };
  expect(await guest.refusal("apply_coupon", withPoints)).toMatch(/^conflict: .* points/);
});

test("only a pending booking that was made here takes a coupon", async () => {
  const { guest, book } = await checkout({ coupons: [TEN] });
  const [confirmed, lapsed] = [await book(), await book()];
  await guest.call("pay_booking", { booking_id: confirmed, method: "on_arrival" });
  advanceClock(HOLD_MS);
  const refusal = (booking_id) => guest.refusal("apply_coupon", { booking_id, code: "TEN" });
  expect(await refusal(confirmed)).toMatch(/^conflict: This booking is confirmed/);
  expect(await refusal(lapsed)).toMatch(/^conflict: This booking is lapsed/);
  expect(await refusal("PMS-1")).toMatch(/^invalid: .* hotel's own system/);
});

test("the last use has one winner, and comes back when that booking lapses", async () => {
  const { guest, book } = await checkout({ coupons: [{ ...TEN, max_uses: 1 }] });
  const apply = (booking_id) => () => guest.attempt("apply_coupon", { booking_id, code: "TEN" });
  expect(await overtaken(apply(await book()), apply(await book()))).toEqual(["conflict", "ok"]);
  advanceClock(HOLD_MS);
  expect((await guest.call("apply_coupon", { booking_id: await book(), code: "TEN" })).coupon).toBe("TEN");
});

test("a coupon that a payment overtakes is refused", async () => {
  const { guest, desk, book } = await checkout({ coupons: [TEN] });
  const booking_id = await book();
  const outcomes = await overtaken(
    () => guest.attempt("apply_coupon", { booking_id, code: "TEN" }),
    () => desk.attempt("pay_booking", { booking_id, method: "recorded", reference: "T-1" }),
  );
  expect(outcomes).toEqual(["conflict", "ok"]);
  expect(await guest.call("get_booking", { booking_id })).toMatchObject({
    total: usd("100.05"),
    paid: usd("100.05"),
  });
});
