// The real side: groups, keys and calls, through the Worker.
import { env } from "cloudflare:workers";
import { expect } from "vitest";
import { showRequest } from "../../../src/features/requests/tools/show-request.ts";
import { keyedHash } from "../../../src/kernel/hashing.ts";
import { outcomeOf, receiptOf } from "../../support/worker/assistant.ts";
import { signedIn } from "../../support/worker/clicks.ts";
import { newGroup } from "../../support/worker/group.ts";
import { postMcp, toolCall, tryAdmin } from "../../support/worker/http.ts";
import { stepOf } from "./clicks.ts";
import { openChat } from "./deliveries.ts";
import { Model } from "./model.ts";
import { openPms } from "./posting.ts";
import { COUPONS, MEMBERS, nightOf, STOCK } from "./sales.ts";
import { bookingsOf, PEOPLE } from "./script.ts";

const NO_SUCH_REQUEST = "REQ-000000000000";
const NOTHING_SEEN = "0".repeat(64);

export async function openGroup(index, addresses, saw) {
  const group = await newGroup();
  const bookings = bookingsOf(group.id);
  await group.addBookings(bookings);
  const keys = new Map(PEOPLE.map((person) => [person, []]));
  const addKey = async (person) =>
    keys.get(person).push(await group.api("POST", "/keys", { ...person, rate_limit: 100_000 }));
  for (const person of PEOPLE) await addKey(person);
  const hashKey = env.DB.prepare("SELECT hash_key FROM hotel_groups WHERE hotel_group_id = ?").bind(group.id);
  const offers = await stockUp(group);
  const chat = await openChat(group, addresses, saw);
  const pms = index === 0 ? await openPms(group, bookings, saw) : null;
  // In Mews a cancelled stay's nights are cancelled with it.
  for (const booking of bookings)
    if (pms?.stays.get(booking.booking_id)?.status === "cancelled") booking.total = 0;
  const consoles = new Map();
  let lastSeq = (await group.records()).length;

  return {
    ...group,
    index,
    addKey,
    offers,
    chat,
    pms,
    consoles,
    /** Each morning, since a sign-in does not last the night. */
    async signIn() {
      for (const person of PEOPLE.filter(({ role }) => role !== "guest"))
        consoles.set(person, await signedIn(group, person.email, person.role));
    },
    hashKey: await hashKey.first("hash_key"),
    model: new Model(
      new Map(bookings.map((booking) => [booking.booking_id, booking])),
      new Set(pms?.stays.keys()),
    ),
    subjects: new Map(),
    keysOf: (person) => keys.get(person),
    /** The operator meets the faults too, and tries again. */
    async revokeKey(person) {
      const path = `/groups/${group.id}/keys/${keys.get(person).at(-1).id}/revoke`;
      for (let tries = 0; tries < 10; tries++) if ((await tryAdmin("POST", path)).status === 200) return;
      throw new Error("The key could not be revoked.");
    },
    /** An export is itself recorded, so it also waits for whatever the ledger still holds. */
    async newRecords() {
      const { records } = await group.api("GET", `/audit?after=${lastSeq}`);
      lastSeq = records.at(-1).seq;
      return records;
    },
  };
}

/** Gives the id of each night's offer. */
async function stockUp(group) {
  const nights = Array.from({ length: STOCK.nights }, (_, index) => index);
  const room = {
    property: "beach",
    room_type: group.id,
    rooms: STOCK.rooms,
    rate: STOCK.rateCents / 100,
    capacity: 2,
  };
  const coupon = { property: "beach", percent: 10, max_uses: STOCK.couponUses };
  await group.load(
    "allotments",
    nights.map((night) => ({ ...room, date: nightOf(night) })),
  );
  await group.load(
    "coupons",
    COUPONS.map((code) => ({ ...coupon, code })),
  );
  await group.load(
    "members",
    MEMBERS.map((email) => ({ email, tier: "gold", points: STOCK.points })),
  );
  const desk = await group.as("front_desk");
  const search = (night) =>
    desk.call("search_hotels", { check_in: nightOf(night), check_out: nightOf(night + 1) });
  return (await Promise.all(nights.map(search))).map(({ offers }) => offers[0].offer_id);
}

/**
 * Gives a call of the script its ids, and opens its page if it has one. `filed` holds the request that each
 * earlier call was told it had filed.
 */
export async function prepareCall(group, scripted, filed) {
  const { model } = group;
  const { person, action, usesOldKey } = scripted;
  const key = action.click ? group.consoles.get(person) : group.keysOf(person).at(usesOldKey ? 0 : -1);
  const args = { ...scripted.args };
  const newest = (made, { among = () => true, fromNewest }) =>
    [...made.values()].filter(among).at(-1 - fromNewest)?.id;
  const { request_id: request, booking_id: booking } = args;
  if (request)
    args.request_id =
      (request.among ? newest(model.requests, request) : filed.get(request.filedBy)) ?? NO_SUCH_REQUEST;
  if (args.offer_id) args.offer_id = group.offers[args.offer_id.night];
  if (typeof booking === "object") args.booking_id = newest(model.sales, booking) ?? "B-NONE";
  const call = { ...scripted, scripted, key, args };
  if (!action.looks) return call;

  const { structuredContent: page } = await key.attempt(showRequest, { request_id: args.request_id });
  const button = page?.review?.approval;
  const step = stepOf(model, call);
  expect(button?.grants ?? null, `${person.email} on ${JSON.stringify(page)}`).toBe(
    step && step !== "agreed",
  );
  return { ...call, args: { ...args, seen: button?.seen ?? NOTHING_SEEN }, page: model.snapshot() };
}

export async function makeCall(group, call, filed) {
  const { key, action, args, scripted } = call;
  const answer = action.click
    ? answerIn(await key.attempt(action.click, args))
    : await answerOf(await postMcp(toolCall(action.tool, args), { key: key.key }));
  if (action.files) filed.set(scripted, answer.result?.request_id);
  return { ...call, answer, argsHash: keyedHash(group.hashKey, "arguments", args) };
}

async function answerOf(response) {
  const body = await response.text();
  if (response.status === 401) return { outcome: "unauthorized" };
  const { result } = JSON.parse(/^data: (.*)$/m.exec(body)?.[1] ?? body);
  return result === undefined ? { outcome: `HTTP ${response.status}`, text: body } : answerIn(result);
}

function answerIn(result) {
  const shown = result.isError ? { text: result.content[0].text } : { result: result.structuredContent };
  return { outcome: outcomeOf(result), receipt: receiptOf(result), ...shown };
}
