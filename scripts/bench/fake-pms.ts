import { addDays, DAY_MS, later, localTime } from "../../src/kernel/dates.ts";
import { HOTEL } from "./sample.ts";

export interface FakePms {
  readonly system: string;
  /** The body that connects a hotel to it. */
  readonly connection: object;
  /** Every request that it has had. */
  readonly requests: string[];
  close(): void;
}

const NIGHTS = 3;
/** Arrivals are spread evenly over these days, all within a first load's reach. */
const ARRIVALS = { first: -25, days: 380 };

/** The tests' fakes have no types, so they are loaded by a path that the compiler does not follow. */
const support = (name: string): string => `../../test/support/pms/${name}.ts`;

/** The tests' fake of this PMS on loopback, with a room charge on each stay that has begun. */
export async function startFakePms(system: string, reservations: number): Promise<FakePms> {
  const [vendors, { newFakePms }, { onLoopback }] = await Promise.all(
    [system, "fake", "loopback"].map((name) => import(support(name))),
  );
  const fake = newFakePms(vendors[`${system}Fake`], { currency: HOTEL.currency, timeZone: HOTEL.time_zone });
  const now = new Date().toISOString();
  const today = localTime(now, HOTEL.time_zone).date;
  for (let number = 0; number < reservations; number++) {
    const day = ARRIVALS.first + (number % ARRIVALS.days);
    const [checkIn, checkOut] = [addDays(today, day), addDays(today, day + NIGHTS)];
    const begun = checkOut < today ? "checked_out" : "in_house";
    const modifiedAt = later(now, -DAY_MS - number * 1000);
    const stay = fake.addStay({
      lastName: `Guest ${number}`,
      email: `guest-${number}@example.com`,
      checkIn,
      checkOut,
      status: day < 0 ? begun : "confirmed",
      modifiedAt,
    });
    if (day < 0) fake.addLine(stay, { amount: 300, date: checkIn, addedAt: modifiedAt });
  }

  const { url, close } = await onLoopback(fake);
  const { hotelCode, credentials, settings, tokenPath, requests } = fake;
  const addresses = { base_url: url, ...(tokenPath && { token_url: url + tokenPath }) };
  return {
    system,
    connection: { system, hotel_code: hotelCode, credentials, settings, ...addresses },
    requests,
    close,
  };
}
