// Every role against every tool of the catalogue and of the console, in two groups that hold the same ids and emails.
import { env } from "cloudflare:workers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { COASTAL, KEY_HOLDERS } from "../../src/demo/groups.ts";
import { CATALOGUE } from "../../src/features.ts";
import { holds, STAFF_ROLES, TOOL_ROLES } from "../../src/kernel/roles.ts";
import { connect, outcomeOf } from "../support/worker/assistant.ts";
import { signedIn } from "../support/worker/clicks.ts";
import { newMarkedGroup } from "../support/worker/markers.ts";
import { scansIn, statementLog } from "../support/worker/query-plans.ts";
import {
  argumentsFor,
  CLICKED_WITH,
  CONSOLE_TOOLS,
  clickArguments,
  consoleTool,
  exampleOf,
  FRESH_BOOKINGS,
  inDays,
  MADE_AT_RUN_TIME,
  needsFreshBooking,
  OWN_STAY,
} from "./isolation/arguments.ts";

const GROUP_IDS = ["marker-a", "marker-b"];
const HOTELS = COASTAL.hotels.map(({ property }) => property);
const OTHER_GUESTS_STAY = "BR-1043";
/** Past the demo's small allotments, with rooms for every booking that this file makes. */
const ROOMY_NIGHT = { check_in: inDays(90), check_out: inDays(91) };

/** Markers that only some roles may ever see. */
const SEEN_BY = {
  "staff-only": ["front_desk", "manager", "finance"],
  "bookings.notes": ["manager"],
  "bookings.phone": ["manager"],
  "bookings.guest_name": ["guest", "front_desk", "manager", "finance"],
};

/** A person's hotels come with their role, so each grant is another person's. */
async function signInStaff(group) {
  const consoles = {};
  for (const role of STAFF_ROLES) {
    consoles[role] = {};
    for (const [index, grant] of ["everywhere", ...(role === "admin" ? [] : HOTELS)].entries()) {
      const email = `${role}-${index}@console.example`;
      await group.api("POST", "/people", { email, role, ...(index > 0 && { properties: [grant] }) });
      consoles[role][grant] = await signedIn(group, email, role);
    }
  }
  return consoles;
}

const groups = [];
const statements = statementLog();

beforeAll(async () => {
  for (const id of GROUP_IDS) {
    const group = await newMarkedGroup(id);
    const callers = {};
    for (const role of TOOL_ROLES) {
      const { email } = KEY_HOLDERS[role];
      callers[role] = { everywhere: await group.as(role, { email }) };
      for (const hotel of HOTELS) callers[role][hotel] = await group.as(role, { email, properties: [hotel] });
    }
    // So that lists of requests have something to show, and something to leak.
    for (const booking_id of [OWN_STAY, OTHER_GUESTS_STAY, "ML-2001"]) {
      const asker = callers[booking_id === OWN_STAY ? "guest" : "manager"].everywhere;
      await asker.call("create_booking_request", { booking_id, kind: "other", details: `Asked in ${id}` });
    }
    const credit = { booking_id: "ML-2001", amount: 5, reason: `Given in ${id}` };
    await callers.manager.everywhere.call("issue_credit_request", credit);
    await grantUnpostedCredit(id, callers.manager.everywhere);
    const colleague = await group.as("front_desk");
    const room = {
      property: "beach-resort",
      room_type: `Suite of ${id}`,
      rooms: 500,
      rate: 600,
      capacity: 2,
    };
    await group.api("PATCH", "/properties/beach-resort", { rooms: room.rooms });
    await group.load("allotments", [{ ...room, date: ROOMY_NIGHT.check_in }]);
    const { offers } = await colleague.call("search_hotels", ROOMY_NIGHT);
    groups.push({
      ...group,
      callers,
      consoles: await signInStaff(group),
      colleague,
      offerId: offers[0].offer_id,
    });
  }
  return statements.watch();
});

// The server would soon find that the connection of `failedPosting` cannot be opened, and stop posting through it.
beforeAll(() =>
  env.DB.prepare(`CREATE TRIGGER stays_connected BEFORE UPDATE OF revoked_at ON pms_connections
    WHEN OLD.connection_id = 'PMS-1' BEGIN SELECT RAISE(IGNORE); END`).run(),
);

afterAll(() =>
  env.DB.batch([
    env.DB.prepare("DROP TRIGGER stays_connected"),
    // Or the postings that were sent again would be tried during later files.
    env.DB.prepare("DELETE FROM pms_connections WHERE hotel_group_id IN (?, ?)").bind(...GROUP_IDS),
  ]),
);

/** The credits check looks at closed days only, so this one is moved back to an earlier day. */
async function grantUnpostedCredit(groupId, manager) {
  const credit = { booking_id: "CH-3004", amount: 5, reason: `Given in ${groupId}` };
  const { request_id } = await manager.call("issue_credit_request", credit);
  const backdate = "UPDATE requests SET granted_on = ?1, asked_at = ?1 WHERE request_id = ?2";
  await env.DB.prepare(backdate).bind(inDays(-3), request_id).run();
}

/** All that must never reach this role, under a grant of one hotel or of all. */
function secretsFrom(group, role, grant) {
  const isOtherHotel = (hotel) => grant !== "everywhere" && hotel !== grant;
  const isOtherGuest = (email) => role === "guest" && email !== KEY_HOLDERS.guest.email;
  const { bookings } = group;
  return [
    ...GROUP_IDS.filter((id) => id !== group.id),
    ...HOTELS.filter(isOtherHotel),
    ...Object.keys(SEEN_BY).filter((marker) => !SEEN_BY[marker].includes(role)),
    ...bookings
      .filter((booking) => isOtherHotel(booking.property_id) || isOtherGuest(booking.guest_email))
      .map((booking) => booking.booking_id),
    ...bookings.flatMap((booking) => booking.guest_email ?? []).filter(isOtherGuest),
  ];
}

function leaksIn(result, secrets) {
  const text = JSON.stringify(result);
  return secrets.filter((secret) => text.includes(secret));
}

async function callWithoutLeaks(group, role, grant, tool, args) {
  const result = await (CONSOLE_TOOLS.includes(tool)
    ? group.consoles[role][grant].attempt(tool, args)
    : group.callers[role][grant].attempt(tool.name, args));
  expect(leaksIn(result, secretsFrom(group, role, grant)), `${group.id}, ${grant}`).toEqual([]);
  if (!["ok", "denied"].includes(outcomeOf(result)))
    expect(tool.refusals, tool.name).toContain(outcomeOf(result));
  // A fix can be proposed only once at a time.
  if (tool.name.startsWith("propose_") && !result.isError) {
    const { request_id } = result.structuredContent;
    await group.callers[role][grant].call("update_request", { request_id, action: "withdraw" });
  }
  return result;
}

/** An empty result leaks nothing, and so proves nothing. */
function isFilled({ structuredContent }) {
  if (structuredContent === undefined) return false;
  // What was filed is its own proof, and its lists are only remarks.
  if (structuredContent.request_id) return true;
  const lists = Object.values(structuredContent).filter(Array.isArray);
  return lists.length === 0 || lists.some((list) => list.length > 0);
}

describe.each(TOOL_ROLES)("%s", (role) => {
  for (const tool of CATALOGUE.tools.filter(({ permission }) => holds(role, permission))) {
    test(`gets from ${tool.name} what is theirs and nothing else`, async () => {
      for (const group of groups) {
        const callAt = async (grant) =>
          callWithoutLeaks(group, role, grant, tool, await argumentsFor(tool, group, role));
        expect(await callAt("everywhere")).toSatisfy(isFilled);
        const scoped = await Promise.all(HOTELS.map(callAt));
        expect(scoped.some(isFilled)).toBe(true);
        for (const result of scoped) expect(["ok", "not_found"]).toContain(outcomeOf(result));
      }
    });
  }

  test("is denied every other tool, and is not told of it", async () => {
    const others = CATALOGUE.tools.filter(({ permission }) => !holds(role, permission));
    for (const group of groups) {
      const listed = group.callers[role].everywhere.tools.map(({ name }) => name);
      expect(listed).toHaveLength(CATALOGUE.tools.length - others.length);
      for (const tool of others) {
        expect(listed).not.toContain(tool.name);
        expect(outcomeOf(await callWithoutLeaks(group, role, "everywhere", tool, tool.example))).toBe(
          "denied",
        );
      }
    }
  });
});

describe.each(STAFF_ROLES)("%s in the console", (role) => {
  const theirs = CONSOLE_TOOLS.filter(({ permission }) => holds(role, permission));
  for (const tool of theirs) {
    test(`gets from ${tool.name} what is theirs and nothing else`, async () => {
      for (const group of groups) {
        const results = [];
        // Only a write uses up what it is given.
        const shared = tool.tier === 1 && (await clickArguments(tool, group, role));
        for (const grant of ["everywhere", ...HOTELS]) {
          const args = shared || (await clickArguments(tool, group, role));
          results.push(await callWithoutLeaks(group, role, grant, tool, args));
        }
        const [everywhere, ...scoped] = results;
        expect(everywhere).toSatisfy(isFilled);
        expect(scoped.some(isFilled)).toBe(true);
        for (const result of scoped) expect(["ok", "not_found"]).toContain(outcomeOf(result));
        // What names one thing reaches it from one hotel only.
        if (tool.refusals.includes("not_found")) expect(scoped.filter(isFilled)).toHaveLength(1);
      }
    });
  }

  test("is denied its every other tool", async () => {
    for (const tool of CONSOLE_TOOLS.filter((tool) => !theirs.includes(tool))) {
      const result = await callWithoutLeaks(groups[0], role, "everywhere", tool, tool.example);
      expect(outcomeOf(result), tool.name).toBe("denied");
    }
  });
});

test("no assistant reaches a tool of the console", async () => {
  expect(CONSOLE_TOOLS.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(CLICKED_WITH)));
  for (const role of TOOL_ROLES) {
    for (const { name, example } of CONSOLE_TOOLS)
      await expect(groups[0].callers[role].everywhere.attempt(name, example), name).rejects.toMatchObject({
        code: -32602,
      });
  }
});

test("a request of one group is not found in the other's console", async () => {
  const [home, abroad] = groups;
  const tools = CONSOLE_TOOLS.filter(({ example }) => "request_id" in example);
  expect(tools.length).toBeGreaterThan(0);
  for (const tool of tools) {
    const args = await clickArguments(tool, home, "manager");
    expect(outcomeOf(await callWithoutLeaks(abroad, "manager", "everywhere", tool, args)), tool.name).toBe(
      "not_found",
    );
  }
});

test("no tool takes a guest to another guest's booking", async () => {
  const tools = CATALOGUE.tools.filter(
    (tool) => holds("guest", tool.permission) && "booking_id" in tool.example,
  );
  expect(tools.length).toBeGreaterThan(0);
  const [group] = groups;
  for (const tool of tools) {
    const args = { ...(await argumentsFor(tool, group, "guest")), booking_id: OTHER_GUESTS_STAY };
    expect(outcomeOf(await callWithoutLeaks(group, "guest", "everywhere", tool, args)), tool.name).toBe(
      "not_found",
    );
  }
});

test("an id that was made in one group finds nothing in the other", async () => {
  const tools = CATALOGUE.tools.filter(
    (tool) => needsFreshBooking(tool) || Object.keys(MADE_AT_RUN_TIME).some((name) => name in tool.example),
  );
  expect(tools.length).toBeGreaterThan(0);
  const [home, abroad] = groups;
  for (const tool of tools) {
    const role = TOOL_ROLES.find((candidate) => holds(candidate, tool.permission));
    const args = await argumentsFor(tool, home, role);
    expect(outcomeOf(await callWithoutLeaks(abroad, role, "everywhere", tool, args)), tool.name).toBe(
      "not_found",
    );
  }
});

test("a public visitor gets no more than a guest", async () => {
  for (const group of groups) {
    const visitor = await connect({ path: `/public/${group.id}/mcp` });
    for (const tool of CATALOGUE.tools.filter(({ isPublic }) => isPublic)) {
      const result = await visitor.attempt(tool.name, exampleOf(tool));
      expect(result).toSatisfy(isFilled);
      expect(leaksIn(result, [...secretsFrom(group, "guest", "everywhere"), OWN_STAY])).toEqual([]);
    }
  }
});

test("every kind of marker is there to be leaked", async () => {
  for (const group of groups) {
    const { everywhere: manager } = group.callers.manager;
    const booking = await manager.call("lookup_booking", { booking_id: OTHER_GUESTS_STAY });
    const policy = await manager.call("search_policy", {
      question: "Can I bring my dog?",
      property: "mountain-lodge",
    });
    const markers = [
      ...Object.keys(SEEN_BY),
      `${group.id} beach-resort ${OTHER_GUESTS_STAY}`,
      `${group.id} mountain-lodge`,
    ];
    expect(leaksIn([booking, policy], markers)).toEqual(markers);
  }
});

/** Each other kind of request has a review of its own, and each queue a query. */
async function walkTheConsole(group) {
  const click = (name, args) => group.consoles.manager.everywhere.call(consoleTool(name), args);
  const manager = group.callers.manager.everywhere;
  const [sold, reason] = [await FRESH_BOOKINGS["BK-7001"](group), `Asked in ${group.id}`];
  for (const [name, args] of [
    ["request_refund", { booking_id: sold, amount: 5 }],
    ...[sold, OWN_STAY].flatMap((booking_id) => [
      ["override_price", { booking_id, total: 4321 }],
      ["cancel_booking", { booking_id }],
    ]),
  ]) {
    const { request_id } = await manager.call(name, { ...args, reason });
    const { review } = await click("show_request", { request_id });
    await click("approve_request", { request_id, seen: review.approval.seen });
  }
  await click("show_booking", { booking_id: sold });
  for (const state of ["granted", "closed"]) await click("show_queue", { state });
}

test("no query of any tool scans a table, or all of a group's rows in one that grows", async () => {
  const { manager, auditor } = groups[0].callers;
  // The examples take one path through each tool. These take the others that have a query of their own.
  for (const [caller, name, args] of [
    [manager, "lookup_booking", { guest_email: KEY_HOLDERS.guest.email, limit: 1 }],
    [manager, "list_bookings", { query: "okafor" }],
    [manager, "list_bookings", { query: "okafor 1042" }],
    [manager, "list_bookings", { query: "202 555 0142" }],
    [manager, "list_requests", { kind: "credit", from: inDays(-7) }],
    ...["room_change", "activity"].map((kind) => [
      manager,
      "create_booking_request",
      { booking_id: OWN_STAY, kind, details: "Please." },
    ]),
    [manager, "list_bookings", { limit: 1 }],
    ...["arrivals", "in_house", "departures"].map((view) => [manager, "list_bookings", { view }]),
    [manager, "list_requests", { booking_id: OWN_STAY }],
    [manager, "get_daily_report", { property: "beach-resort", days: 31 }],
    [auditor, "get_audit_log", { booking_id: OWN_STAY, tool: "lookup_booking" }],
  ]) {
    await caller.everywhere.call(name, args);
  }
  await walkTheConsole(groups[0]);
  expect(statements.seen.size).toBeGreaterThan(CATALOGUE.tools.length + CONSOLE_TOOLS.length);
  // An alarm rings only once workerd is idle.
  await expect
    .poll(() => [...statements.seen.keys()].join(), { timeout: 10_000 })
    .toContain('from "effects"');
  // Most requests are closed, so counting those up to the cap of a list needs no index.
  const countOfClosed = expect.stringMatching(
    /count\(\*\) from \(select 1 from "requests".* in \(\?(, \?){6}\)\) limit \?\)/,
  );
  expect(await scansIn(statements.seen)).toEqual([countOfClosed]);
  const wholeGroup = new Map([["SELECT 1 FROM bookings WHERE hotel_group_id = ? AND phone = ?", ["g", "1"]]]);
  expect(await scansIn(wholeGroup)).toHaveLength(1);
});
