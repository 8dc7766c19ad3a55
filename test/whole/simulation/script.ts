// Everything that the seed decides, drawn before anything runs.
import { DAY_MS, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { ACTIONS } from "./actions.ts";
import { DELIVERY_FAULTS } from "./deliveries.ts";
import { BATCH_FAULTS, OBJECT_FAULTS } from "./faults.ts";
import { newRandom } from "./random.ts";
import { COUPONS, STOCK } from "./sales.ts";

const WAVES = 84;
const CALLS_PER_WAVE = 32;
const WAVES_PER_DAY = 28;
const NIGHTS_MS = [DAY_MS, 7 * DAY_MS];
const GROUPS = [0, 1];
const PAST_STAY = { check_in: "2031-05-01", check_out: "2031-05-04" };
const COMING_STAY = { check_in: "2031-08-01", check_out: "2031-08-04" };

export const PEOPLE = [
  { role: "front_desk", email: "dana@example.com" },
  { role: "front_desk", email: "dev@example.com", properties: ["beach"] },
  { role: "manager", email: "mia@example.com" },
  { role: "manager", email: "moe@example.com" },
  { role: "guest", email: "ada@example.com" },
  { role: "guest", email: "ben@example.com" },
];

/** Both groups have these ids. Only the room type tells whose a booking is. */
export function bookingsOf(groupId) {
  return Array.from({ length: WAVES + 2 }, (_, index) => ({
    booking_id: `B-${index}`,
    property: index % 7 === 6 ? "lodge" : "beach",
    guest_email: index % 2 === 0 ? "ada@example.com" : "ben@example.com",
    status: index % 13 === 12 ? "cancelled" : "confirmed",
    ...(index % 4 === 3 ? PAST_STAY : COMING_STAY),
    total: index % 9 === 8 ? 120 : 2000,
    room_type: groupId,
  }));
}

export function writeScript(seed) {
  const random = newRandom(seed);
  const calls = [];
  return Array.from({ length: WAVES }, (_, wave) => {
    for (let count = 0; count < CALLS_PER_WAVE; count++) {
      calls.push(
        calls.length > 0 && random.chance(0.15) ? drawRepeat(random, calls) : drawCall(random, calls, wave),
      );
    }
    const group = random.pick(GROUPS);
    const strike = { group, person: random.pick(PEOPLE), afterAnswers: random.below(CALLS_PER_WAVE / 2) };
    return {
      clockStep: clockStep(random, wave),
      calls: calls.slice(-CALLS_PER_WAVE),
      batchFaults: GROUPS.map(() =>
        Array.from({ length: 6 }, () =>
          random.chance(0.15) ? random.pick(Object.keys(BATCH_FAULTS)) : null,
        ),
      ),
      // They take turns. One lasts for the wave's first tries, or in some waves for all of them.
      deliveryFault: {
        name: Object.keys(DELIVERY_FAULTS)[wave % Object.keys(DELIVERY_FAULTS).length],
        tries: random.pick([1, 2, 100]),
      },
      // In turns, so that every seed has each kind.
      objectFault:
        wave % 2 === 1 ? { ...strike, ...OBJECT_FAULTS[(wave >> 1) % OBJECT_FAULTS.length] } : null,
    };
  });
}

function clockStep(random, wave) {
  if (wave > 0 && wave % WAVES_PER_DAY === 0) return NIGHTS_MS[wave / WAVES_PER_DAY - 1];
  return random.pick([1, 1, 1, 5, 10]) * MINUTE_MS;
}

/** A wave crowds onto two bookings, so that its calls race. */
function drawCall(random, earlier, wave) {
  const action = random.weighted(ACTIONS);
  const roles = action.by ?? action.roles;
  const anyone = PEOPLE.filter(({ role }) => role !== "guest" || !action.click);
  const drawn = random.pick(random.chance(0.05) ? anyone : PEOPLE.filter(({ role }) => roles.includes(role)));
  // The first of a role gives most of its credits, and so meets the daily limit.
  const isBusiest = action.tool === "issue_credit_request" && random.chance(0.6);
  const person = isBusiest ? PEOPLE.find(({ role }) => role === drawn.role) : drawn;
  const group = random.pick(GROUPS);
  const draw = {
    pick: random.pick,
    booking: () => (random.chance(0.03) ? "B-NONE" : `B-${wave + random.below(2)}`),
    /** No manager has credited it yet, so the desk has room. */
    freshBooking: () => `B-${wave + 2}`,
    text: () => `Wish ${earlier.length} of group ${group}.`,
    offer: () => ({ night: Math.floor((wave * STOCK.nights) / WAVES) }),
    coupon: () => COUPONS[Math.floor((wave * COUPONS.length) / WAVES)],
    reference: () => `TERMINAL-${earlier.length}`,
    sale: (among) => ({ among, fromNewest: random.below(random.chance(0.15) ? 16 : 4) }),
    bookingOrSale: (chanceOfSale, among) => (random.chance(chanceOfSale) ? draw.sale(among) : draw.booking()),
    /** Ids are the server's to choose, so a request is named by its place among its like, or by the call that files it. */
    request(among) {
      if (among && random.chance(0.9)) return { among, fromNewest: random.below(random.chance(0.5) ? 3 : 8) };
      const owner = random.chance(0.05) ? 1 - group : group;
      const filed = earlier
        .slice(0, wave * CALLS_PER_WAVE)
        .filter((call) => call.action.files && call.group === owner);
      return { filedBy: random.pick(filed.slice(random.chance(0.1) ? 0 : -5)) };
    },
  };
  const isWrite = action.apply || action.sell;
  const key = isWrite && random.chance(0.5) ? { idempotency_key: `key-${earlier.length}` } : {};
  return {
    group,
    person,
    action,
    args: { ...action.draw(draw, person), ...key },
    usesOldKey: random.chance(0.03),
  };
}

/** A recent call again, often while the first is under way, and now and then with other words under its key. */
function drawRepeat(random, earlier) {
  const first = random.pick(earlier.slice(-2 * CALLS_PER_WAVE));
  const altered = first.args.reason && random.chance(0.25) ? { reason: `${first.args.reason} Again.` } : {};
  return { ...first, args: { ...first.args, ...altered } };
}
