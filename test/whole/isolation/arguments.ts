// Arguments with which each tool gets past its own checks, in a marked group.
import { env } from "cloudflare:workers";
import { KEY_HOLDERS } from "../../../src/demo/groups.ts";
import { CATALOGUE } from "../../../src/features.ts";
import { addDays } from "../../../src/kernel/dates.ts";
import { holds } from "../../../src/kernel/roles.ts";

export const OWN_STAY = "BR-1042";
export const inDays = (days) => addDays(new Date().toISOString().slice(0, 10), days);

/** The demo sells only the days ahead, so no fixed date of a search would last. */
const SEARCH_DATES = { check_in: inDays(10), check_out: inDays(12), date: inDays(10) };

/** Makes what an example's argument stands for, where its id exists only at run time. */
export const MADE_AT_RUN_TIME = {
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
export const FRESH_BOOKINGS = {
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
export const CONSOLE_TOOLS = Object.values(
  import.meta.glob("../../../src/features/*/tools/*.ts", { eager: true }),
)
  .flatMap(Object.values)
  .filter((tool) => tool?.toolset !== undefined && !CATALOGUE.has(tool.name));
export const consoleTool = (name) => CONSOLE_TOOLS.find((tool) => tool.name === name);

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
export const CLICKED_WITH = {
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

export async function clickArguments(tool, group, role) {
  const key = tool.tier > 1 && { idempotency_key: crypto.randomUUID() };
  return { ...tool.example, ...key, ...(await CLICKED_WITH[tool.name]?.(group, role)) };
}

export function exampleOf({ toolset, example }) {
  if (!["reservations", "travel"].includes(toolset)) return example;
  const dates = Object.entries(SEARCH_DATES).filter(([name]) => name in example);
  return { ...example, ...Object.fromEntries(dates) };
}

export function needsFreshBooking({ tier, example }) {
  return tier > 1 && example.booking_id in FRESH_BOOKINGS;
}

export async function argumentsFor(tool, group, role) {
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
