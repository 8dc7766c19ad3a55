import { env } from "cloudflare:workers";
import { expect, onTestFinished, vi } from "vitest";
import { addDays, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { newFakePms } from "../pms/fake.ts";
import { advanceClock, setClock } from "./clock.ts";
import { newGroup } from "./group.ts";
import { abort, alarmOf, ledgerOf, ringIfDue, ringUntil } from "./outbox.ts";

export const TODAY = "2040-01-10";

/** What `PUT /pms/HOTEL` takes for a fake at this address. */
function connectionTo({ system, hotelCode, credentials, settings, tokenPath }, url) {
  return {
    system,
    hotel_code: hotelCode,
    credentials,
    settings,
    base_url: url,
    ...(tokenPath && { token_url: url + tokenPath }),
    posting: true,
  };
}

/** A group whose hotel `beach` can be connected to a fake in place of `fetch`, under a stopped clock. */
export async function hotelOn(vendor, pmsHotel = {}) {
  setClock(`${TODAY}T17:00:00Z`);
  const group = await newGroup();
  const fake = newFakePms(vendor, pmsHotel);
  const url = `https://${group.id}.pms.example`;
  const services = servicesOf(env);
  const stub = vi.spyOn(globalThis, "fetch").mockImplementation(async (address, init) => {
    const request = new Request(address, init);
    if (request.url.startsWith(url)) return hotel.answer(request);
    hotel.notices.push(await request.text());
    return new Response("ok");
  });
  onTestFinished(async () => {
    // The hotel would otherwise be polled during a later test.
    await env.DB.prepare("DELETE FROM pms_connections WHERE hotel_group_id = ?").bind(group.id).run();
    stub.mockRestore();
  });

  const hotel = {
    group,
    fake,
    /** What was sent anywhere but to the PMS. */
    notices: [],
    /** Replace it to come between the server and the fake. */
    answer: fake.fetch,
    connection: connectionTo(vendor, url),
    connect: (more) => group.api("PUT", "/pms/beach", { ...hotel.connection, ...more }),
    status: async () => (await group.api("GET", "/pms")).hotels[0],
    progress: () => services.memory(group.id, "pms.sync beach"),
    tries: async () => Object.values(await services.tries(group.id)),
    rows: async (table) =>
      (await env.DB.prepare(`SELECT * FROM ${table} WHERE hotel_group_id = ?`).bind(group.id).all()).results,

    /** Rings what is due, with the clock stopped, until `check` passes. */
    until: (check) => ringUntil(group, check),
    /** The same, while the clock jumps from one alarm to the next. */
    eventually: (check) =>
      ringUntil(group, async () => {
        try {
          return await check();
        } catch (error) {
          // An alarm is rounded down to the millisecond, and what it waits for is not.
          vi.setSystemTime(Math.max(await alarmOf(group), Date.now()) + 1);
          throw error;
        }
      }),
    /** Waits for a pass that ends at this moment. */
    synced: () =>
      hotel.until(async () =>
        expect(await hotel.progress()).toMatchObject({ lastPass: { endedAt: new Date().toISOString() } }),
      ),
    poll(afterMs = MINUTE_MS) {
      advanceClock(afterMs);
      return hotel.synced();
    },

    /** Holds back the reply to the next request that `isIt`. The fake has then done its work, unless `isEarly`. */
    hold(isIt, { isEarly = false } = {}) {
      const held = { isReached: false, isReleased: false };
      hotel.answer = async (request) => {
        if (!isIt(request)) return fake.fetch(request);
        hotel.answer = fake.fetch;
        const response = isEarly ? undefined : await fake.fetch(request);
        held.isReached = true;
        // A promise that the test resolved would carry on outside the ledger's context.
        while (!held.isReleased) await scheduler.wait(5);
        return response ?? fake.fetch(request);
      };
      return Object.assign(held, { reached: () => hotel.until(() => expect(held.isReached).toBe(true)) });
    },
    async restart() {
      await abort(ledgerOf(group));
      await ringIfDue(group);
    },
  };
  return hotel;
}

/** Connected and loaded, with one stay in the house. */
export async function liveHotel(vendor) {
  const hotel = await hotelOn(vendor);
  const stay = hotel.fake.addStay();
  hotel.fake.addLine(stay, { amount: 300, date: addDays(TODAY, -1) });
  await hotel.connect();
  await hotel.synced();
  return Object.assign(hotel, { stay });
}
