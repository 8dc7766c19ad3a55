// Selling rooms: the stock, its rules, and the actions on it. These are entries as in actions.ts, except that
//   sell   takes the place of `apply`, and gives the booking that it made or changed
//   books  takes the place of `files`
import { addDays, MINUTE_MS } from "../../../src/kernel/dates.ts";

export const STOCK = { nights: 28, rooms: 3, rateCents: 20_000, couponUses: 2, points: 1500 };
export const MEMBERS = ["ada@example.com", "ben@example.com"];
export const COUPONS = Array.from({ length: 4 }, (_, index) => `TENOFF${index}`);
export const nightOf = (index) => addDays("2031-07-01", index);

const EVERYONE = ["guest", "front_desk", "manager"];
const HOLD_MS = 30 * MINUTE_MS;
const GUEST_HOLDS = 3;

/** A point is worth a cent unless the hotel says otherwise. */
export const totalCentsOf = ({ coupon, points, overrideCents }) =>
  overrideCents ?? STOCK.rateCents * (coupon ? 0.9 : 1) - points;
const dueCentsOf = (sale) => Math.max(0, totalCentsOf(sale) - sale.paidCents);
export const isLive = ({ status }) => ["pending", "confirmed"].includes(status);
export const hasLapsed = (sale, now) => sale.status === "pending" && sale.heldAt + HOLD_MS <= now;

const live = (model, matches) => [...model.sales.values()].filter((sale) => isLive(sale) && matches(sale));

function pointsLeft(model, email) {
  const theirs = live(model, (sale) => sale.email === email);
  return theirs.reduce((left, { points }) => left - points, STOCK.points);
}

function isAtHoldLimit(model, { role, email }) {
  const holds = live(model, (sale) => sale.email === email && sale.status === "pending");
  return role === "guest" && holds.length >= GUEST_HOLDS;
}

const onSale = (rules) => (model, call) => {
  const { person, args } = call;
  const sale = model.sales.get(args.booking_id);
  const isTheirs = sale && (person.role !== "guest" || sale.email === person.email);
  return isTheirs ? rules(sale, call, model) : { not_found: true };
};

export const SALES_ACTIONS = [
  {
    tool: "create_booking",
    roles: EVERYONE,
    weight: 3,
    books: true,
    draw: (draw, { role, email }) => ({
      offer_id: draw.offer(),
      traveler_name: draw.text(),
      traveler_email: role === "guest" ? email : draw.pick(MEMBERS),
      ...draw.pick([{}, { points: 100 }, { points: 700 }]),
    }),
    refusals: (model, { person, args }) => ({
      "conflict: sold out": live(model, (sale) => sale.offer === args.offer_id).length >= STOCK.rooms,
      "conflict: too few points": (args.points ?? 0) > pointsLeft(model, args.traveler_email),
      "conflict: too many holds": isAtHoldLimit(model, person),
    }),
    sell: (model, { args }, record) =>
      model.sell({
        id: record.booking,
        offer: args.offer_id,
        email: args.traveler_email,
        points: args.points ?? 0,
        coupon: null,
        overrideCents: null,
        paidCents: 0,
        references: [],
        status: "pending",
        heldAt: model.now,
      }),
  },
  {
    tool: "apply_coupon",
    roles: EVERYONE,
    weight: 3,
    draw: (draw) => ({
      booking_id: draw.sale(draw.pick([undefined, ({ status }) => status === "pending"])),
      code: draw.coupon(),
    }),
    refusals: onSale((sale, { args }, model) => ({
      "conflict: hold lapsed": sale.status === "lapsed",
      "conflict: coupon used up":
        live(model, ({ coupon }) => coupon === args.code).length >= STOCK.couponUses,
      conflict: sale.status !== "pending" || sale.coupon !== null || sale.overrideCents !== null,
      "conflict: below its credits":
        totalCentsOf({ ...sale, coupon: args.code }) < 100 * model.givenBack(model.stay(sale.id)),
    })),
    sell: (model, { args }) => model.sell({ ...model.sales.get(args.booking_id), coupon: args.code }),
  },
  {
    tool: "pay_booking",
    roles: EVERYONE,
    by: ["front_desk", "manager"],
    weight: 2,
    draw: (draw) => ({ booking_id: draw.sale(), method: "recorded", reference: draw.reference() }),
    refusals: (model, call) => ({
      ...onSale((sale) => ({
        "conflict: hold lapsed": sale.status === "lapsed",
        conflict: sale.status === "cancelled" || (sale.status === "confirmed" && dueCentsOf(sale) === 0),
        "conflict: reference used":
          dueCentsOf(sale) > 0 &&
          [...model.sales.values()].some((any) => any.references.includes(call.args.reference)),
      }))(model, call),
      denied: call.person.role === "guest",
    }),
    sell(model, { args: { booking_id, reference } }) {
      const sale = model.sales.get(booking_id);
      const due = dueCentsOf(sale);
      const payment = due > 0 && {
        paidCents: sale.paidCents + due,
        references: [...sale.references, reference],
      };
      return model.sell({ ...sale, status: "confirmed", ...payment });
    },
  },
];
