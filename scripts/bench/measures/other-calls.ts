import { randomUUID } from "node:crypto";
import { COASTAL, KEY_HOLDERS } from "../../../src/demo/groups.ts";
import { signInToDemoAs } from "../../support/demo-console.ts";
import type { Measure } from "../measure.ts";
import { newAccessToken } from "../oauth-token.ts";
import { type Call, columnsOf, compare } from "../rounds.ts";
import { sampleBooking } from "../sample.ts";
import { createKeys } from "../seed.ts";
import { ask, callTool } from "../wire.ts";

const CALLERS = 16;
const STAY = { booking_id: "BR-1042" };

export const otherCalls: Measure = {
  name: "other_calls",
  title: `other calls, at ${CALLERS} callers`,

  async run(runtime, pace) {
    const server = runtime.urls.governed;
    await runtime.admin.request("POST", "/demo", {});
    const keys = await createKeys(runtime, "front_desk", CALLERS, COASTAL.id);
    // Writes go to the sample's many bookings, as no one stay gets a thousand requests.
    const writers = await createKeys(runtime, "front_desk", CALLERS);
    const person = await signInToDemoAs(server.origin, KEY_HOLDERS.front_desk.name);
    const tokens: string[] = [];
    while (tokens.length < CALLERS) tokens.push(await newAccessToken(server.origin, person));

    const tool =
      (credentials: readonly string[], name: string, args: (turn: number) => object): Call =>
      async (caller, turn) =>
        void (await callTool(server, credentials[caller] ?? "", name, args(turn)));
    const calls = {
      "lookup_booking, key": tool(keys, "lookup_booking", () => STAY),
      "lookup_booking, OAuth": tool(tokens, "lookup_booking", () => STAY),
      search_policy: tool(keys, "search_policy", () => ({
        question: "Can I bring my dog?",
        property: "beach-resort",
      })),
      // A key of its own each time, or a repeat would be answered without a write.
      create_booking_request: tool(writers, "create_booking_request", (turn) => ({
        booking_id: sampleBooking(turn).booking_id,
        kind: "other",
        details: "Extra towels",
        idempotency_key: randomUUID(),
      })),
      "tools/list": async (caller: number) => void (await ask(server, keys[caller] ?? "", "tools/list")),
    };
    const figures = Object.entries(await compare(calls, CALLERS, pace));
    return {
      json: figures.map(([call, { perSecond }]) => ({ call, per_second: Math.round(perSecond) })),
      rows: figures.map(([call, own]) => ({ call, ...columnsOf(own) })),
    };
  },
};
