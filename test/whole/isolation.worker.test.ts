// Every role against every tool of the catalogue and of the console, in two groups that hold the same ids and emails.
import { env } from "cloudflare:workers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { COASTAL, KEY_HOLDERS } from "../../src/demo/groups.ts";
import { CATALOGUE } from "../../src/features.ts";
import { addDays } from "../../src/kernel/dates.ts";
import { holds, STAFF_ROLES, TOOL_ROLES } from "../../src/kernel/roles.ts";
import { connect, outcomeOf } from "../support/worker/assistant.ts";
import { signedIn } from "../support/worker/clicks.ts";
import { newMarkedGroup } from "../support/worker/markers.ts";
import { scansIn, statementLog } from "../support/worker/query-plans.ts";

const GROUP_IDS = ["marker-a", "marker-b"];
const HOTELS = COASTAL.hotels.map(({ property }) => property);
const OWN_STAY = "BR-1042";
const OTHER_GUESTS_STAY = "BR-1043";
const inDays = (days) => addDays(new Date().toISOString().slice(0, 10), days);

/** The demo sells only the days ahead, so no fixed date of a search would last. */
const SEARCH_DATES = { check_in: inDays(10), check_out: inDays(12), date: inDays(10) };
/** Past the demo's small allotments, with rooms for every booking that this file makes. */
const ROOMY_NIGHT = { check_in: inDays(90), check_out: inDays(91) };

/** Markers that only some roles may ever see. */
const SEEN_BY = {
  "staff-only": ["front_desk", "manager", "finance"],
  "bookings.notes": ["manager"],
  "bookings.phone": ["manager"],
  "bookings.guest_name": ["guest", "front_desk", "manager", "finance"],
};

/** Makes what an example's argument stands for, where its id exists only at run time. */
const MADE_AT_RUN_TIME = {
  async request_id(group, role, tool) {
    const ask = { booking_id: OWN_STAY, idempotency_key: crypto.randomUUID() };
    const words = `Asked in ${group.id}`;
    const request =
      tool.tier < 3 && holds(role, "requests:create")
        ? group.callers[role].everywhere.call("create_booking_request", {
            ...ask,
            kind: "other",
            details: words,
          })
        : group.colleague.call("issue_credit_request", { ...ask, amount: 51, reason: words });
    return (await request).request_id;
  },
  offer_id: (group) => group.offerId,
};

/** A write uses up the demo's paid and pending bookings, so each call gets a new one that is like them. */
const FRESH_BOOKINGS = {
  async "BK-7001"(group) {
    const booking_id = await FRESH_BOOKINGS["BK-7002"](group);
    await group.colleague.call("pay_booking", {
      booking_id,
      method: "recorded",
      reference: `POS ${booking_id}`,
    });
    return booking_id;
  },
  async "BK-7002"(group) {
    const { email } = KEY_HOLDERS.guest;
    const { booking_id, property } = await group.colleague.call("create_booking", {
      offer_id: group.offerId,
      traveler_name: `Traveler of ${group.id}`,
      traveler_email: email,
      idempotency_key: crypto.randomUUID(),
    });
    group.bookings.push({ booking_id, property_id: property, guest_email: email });
    return booking_id;
  },
};

/** They are in no list, so they are found in the source: whatever is a tool, and is not in the catalogue. */
const CONSOLE_TOOLS = Object.values(import.meta.glob("../../src/features/*/tools/*.ts", { eager: true }))
  .flatMap(Object.values)
  .filter((tool) => tool?.toolset !== undefined && !CATALOGUE.has(tool.name));
const consoleTool = (name) => CONSOLE_TOOLS.find((tool) => tool.name === name);

let journals = 0;

/** A journal can be decided only once, so each has an amount of its own. */
function freshJournal() {
  const { example } = CATALOGUE.tools.find(({ name }) => name === "propose_journal");
  const [debited, credited] = example.lines;
  const amount = 1 + ++journals;
  return {
    ...example,
    lines: [
      { ...debited, debit: amount },
      { ...credited, credit: amount },
    ],
  };
}

async function freshCredit(group, amount) {
  const credit = {
    booking_id: await FRESH_BOOKINGS["BK-7001"](group),
    amount,
    reason: `Asked in ${group.id}`,
  };
  return group.colleague.call("issue_credit_request", credit);
}

/** A credit that came back from a PMS. The connection's credentials cannot be opened, so nothing is ever sent. */
async function failedPosting(group) {
  const { request_id } = await freshCredit(group, 1);
  const ofIt = "FROM requests WHERE hotel_group_id = ? AND request_id = ?";
  const statements = [
    `INSERT OR IGNORE INTO pms_connections (hotel_group_id, property_id, connection_id, system, hotel_code, base_url, credentials, settings, is_posting, pms_hotel, sync_asked_at)
     SELECT hotel_group_id, property_id, 'PMS-1', 'mews', 'H', 'https://pms.example', '', '{}', 1, '{}', asked_at ${ofIt}`,
    `INSERT INTO pms_stays (hotel_group_id, property_id, booking_id, source_id, modified_at)
     SELECT hotel_group_id, property_id, booking_id, booking_id, asked_at ${ofIt}`,
    "UPDATE requests SET posting = 'failed' WHERE hotel_group_id = ? AND request_id = ?",
  ];
  await env.DB.batch(statements.map((statement) => env.DB.prepare(statement).bind(group.id, request_id)));
  return { request_id };
}

/** The demo's duplicate bill, which an earlier call may have accepted. */
async function openException(group) {
  await env.DB.prepare(
    "DELETE FROM accepted_exceptions WHERE hotel_group_id = ? AND property_id = 'cape-harbour'",
  )
    .bind(group.id)
    .run();
  const { exceptions } = await group.callers.finance.everywhere.call("check_supplier_invoices", {
    property: "cape-harbour",
  });
  return { exception_id: exceptions[0].exception_id };
}

/** What a console tool needs in place of its example, which names things that exist only at run time. */
const CLICKED_WITH = {
  // Asked twice, so that its page lists a like request.
  async show_request(group) {
    const { booking_id } = await freshCredit(group, 51);
    const again = { booking_id, amount: 51, reason: `Asked in ${group.id}.` };
    return { request_id: (await group.colleague.call("issue_credit_request", again)).request_id };
  },
  reverse_credit: async (group) => ({ request_id: (await freshCredit(group, 1)).request_id }),
  send_posting_again: failedPosting,
  async approve_request(group, role) {
    const { request_id } = await (role === "finance"
      ? group.callers.finance.everywhere.call("propose_journal", freshJournal())
      : freshCredit(group, 51));
    const { review } = await group.consoles[role].everywhere.call(consoleTool("show_request"), {
      request_id,
    });
    return { request_id, seen: review.approval.seen };
  },
  async clear_booking_text(group) {
    const { booking_id } = consoleTool("clear_booking_text").example;
    const page = await group.consoles.manager.everywhere.call(consoleTool("show_booking"), { booking_id });
    return { seen: page.suspect_text.seen };
  },
  async list_ledger_lines(group) {
    const approval = await CLICKED_WITH.approve_request(group, "finance");
    await group.consoles.finance.everywhere.call(consoleTool("approve_request"), approval);
  },
  async show_approved_credits(group) {
    const approval = await CLICKED_WITH.approve_request(group, "manager");
    await group.consoles.manager.everywhere.call(consoleTool("approve_request"), approval);
    const { credits_by_approver } = await group.callers.auditor.everywhere.call("get_control_report");
    const { person_id, total } = credits_by_approver.find(({ person }) =>
      person.includes("manager-0@console"),
    );
    return { person_id, currency: total.currency };
  },
  accept_exception: openException,
  async reopen_exception(group) {
    const accepted = await clickArguments(consoleTool("accept_exception"), group);
    const { exception_id, acceptance_id } = await group.consoles.manager.everywhere.call(
      consoleTool("accept_exception"),
      accepted,
    );
    return { exception_id, acceptance_id };
  },
  preview_fix: () => ({ arguments: freshJournal() }),
  decide_fix: () => ({ arguments: freshJournal() }),
};

async function clickArguments(tool, group, role) {
  const key = tool.tier > 1 && { idempotency_key: crypto.randomUUID() };
  return { ...tool.example, ...key, ...(await CLICKED_WITH[tool.name]?.(group, role)) };
}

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

function exampleOf({ toolset, example }) {
  if (!["reservations", "travel"].includes(toolset)) return example;
  const dates = Object.entries(SEARCH_DATES).filter(([name]) => name in example);
  return { ...example, ...Object.fromEntries(dates) };
}

function needsFreshBooking({ tier, example }) {
  return tier > 1 && example.booking_id in FRESH_BOOKINGS;
}

async function argumentsFor(tool, group, role) {
  const args = { ...exampleOf(tool), ...(tool.tier > 1 && { idempotency_key: crypto.randomUUID() }) };
  if (needsFreshBooking(tool)) args.booking_id = await FRESH_BOOKINGS[args.booking_id](group);
  for (const [name, make] of Object.entries(MADE_AT_RUN_TIME)) {
    if (name in args) args[name] = await make(group, role, tool);
  }
  // Finance asks for nothing that it could withdraw, so it posts a granted credit.
  if (role === "finance" && args.action === "withdraw") {
    await group.callers.manager.everywhere.call("approve_credit_request", { request_id: args.request_id });
    return { ...args, action: "mark_posted", reference: "PMS-1" };
  }
  return args;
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
