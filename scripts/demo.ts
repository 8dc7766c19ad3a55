// One request put to three roles' assistants, on a server of its own. Exits 1 unless each gets what its role allows.
import { isDeepStrictEqual } from "node:util";
import { table } from "../src/cli/output.ts";
import { type Assistant, connect, type ToolResult } from "./support/assistant.ts";
import { type LocalServer, startServer } from "./support/local-server.ts";

const REQUEST =
  "Booking BR-1042: the room was noisy last night. Can we get a $75 credit and a late check-out?";
const BOOKING = { booking_id: "BR-1042" };
const CALLS_PER_ROLE = 3;

const EXPECTED = [
  { role: "guest", booking: "6 fields", "$75 credit": "refused (denied)", "late check-out": "PENDING" },
  {
    role: "front_desk",
    booking: "9 fields",
    "$75 credit": "pending_manager_approval",
    "late check-out": "PENDING",
  },
  { role: "manager", booking: "11 fields", "$75 credit": "approved", "late check-out": "PENDING" },
];

type Row = (typeof EXPECTED)[number];

interface Receipt {
  readonly seq: number;
  readonly hash: string;
}

interface AuditLog {
  readonly records: readonly (Receipt & { role: string; tool: string; status: string })[];
  readonly chain_intact: boolean;
}

async function withAssistant<Result>(
  server: LocalServer,
  role: string,
  work: (assistant: Assistant) => Promise<Result>,
): Promise<Result> {
  const assistant = await connect({ url: server.url, key: server.keys[role] });
  return work(assistant).finally(assistant.close);
}

async function ask(assistant: Assistant, role: string): Promise<{ row: Row; receipts: unknown[] }> {
  const lookup = await assistant.attempt("lookup_booking", BOOKING);
  const credit = await assistant.attempt("issue_credit_request", {
    ...BOOKING,
    amount_usd: 75,
    reason: "The room was noisy last night.",
  });
  const checkOut = await assistant.attempt("create_booking_request", {
    ...BOOKING,
    kind: "late_checkout",
    details: "A late check-out, please.",
  });
  return {
    row: {
      role,
      booking: fieldsOf(lookup),
      "$75 credit": statusOf(credit),
      "late check-out": statusOf(checkOut),
    },
    receipts: [lookup, credit, checkOut].map((result) => result._meta?.["hotel-tools/receipt"]),
  };
}

function statusOf({ isError, content, structuredContent }: ToolResult): string {
  return isError ? `refused (${content[0]?.text?.split(":")[0]})` : String(structuredContent?.status);
}

function fieldsOf(lookup: ToolResult): string {
  const bookings = lookup.structuredContent?.bookings as object[] | undefined;
  return bookings?.[0] ? `${Object.keys(bookings[0]).length} fields` : statusOf(lookup);
}

/** Prints what the three roles and the auditor see, and gives whatever is not as it should be. */
async function show(server: LocalServer): Promise<string[]> {
  const answers = [];
  for (const { role } of EXPECTED) {
    answers.push(await withAssistant(server, role, (assistant) => ask(assistant, role)));
  }
  const rows = answers.map(({ row }) => row);
  console.log(`"${REQUEST}"\n\n${table(rows, "")}\n`);

  const limit = CALLS_PER_ROLE * EXPECTED.length;
  const log = await withAssistant(server, "auditor", ({ call }) =>
    call<AuditLog>("get_audit_log", { limit }),
  );
  const records = log.records.toReversed();
  const lines = records.map(({ seq, role, tool, status, hash }) => ({
    seq,
    role,
    tool,
    status,
    hash: hash.slice(0, 12),
  }));
  console.log(
    `The auditor sees ${records.length} calls. The chain is ${log.chain_intact ? "intact" : "BROKEN"}.\n`,
  );
  console.log(table(lines, "The log is empty."));

  const receipts = answers.flatMap((answer) => answer.receipts);
  const logged = records.map(({ seq, hash }) => ({ seq, hash }));
  return [
    ...(isDeepStrictEqual(rows, EXPECTED) ? [] : [`The roles should have seen:\n${table(EXPECTED, "")}`]),
    ...(isDeepStrictEqual(logged, receipts) ? [] : ["The log does not match the receipts of the calls."]),
    ...(log.chain_intact ? [] : ["The audit chain is broken."]),
  ];
}

console.error("Starting a server with the demo hotels…\n");
const server = await startServer();
const problems = await show(server).finally(server.stop);
for (const problem of problems) console.error(`\n${problem}`);
process.exitCode = problems.length === 0 ? 0 : 1;
