// Tries a running server with keys of its own, which it revokes when it is done.
import type { CallToolResult } from "@modelcontextprotocol/client";
import { assetPath } from "../../features/policies/documents/asset.ts";
import { addDays } from "../../kernel/dates.ts";
import { type AdminApi, groupPath } from "../api.ts";
import type { Invocation, Outcome } from "../command.ts";
import { Failure, messageOf } from "../failure.ts";
import { connect, countTools, ping, REVISIONS } from "./client.ts";
import { type Finding, finding, outcomeOf } from "./findings.ts";

const TESTER = { email: "smoke-test@hotel-tools.invalid", name: "Smoke test", label: "Smoke test" };
/** No booking has this id, so a write that wrongly got through would still change nothing. */
const CREDIT = { booking_id: "SMOKE-TEST-0", amount: 1, reason: "Smoke test" };

type Key = Readonly<{ id: string; key: string }>;
type Keys = Readonly<Record<"guest" | "desk" | "reader" | "auditor", Key>>;
type Answer = Readonly<{ outcome: string; content: Record<string, unknown>; hasReceipt: boolean }>;

export async function smoke({ options, api: reach }: Invocation<{ group?: string }>): Promise<Outcome> {
  const api = reach();
  const group =
    options.group ?? (await api.request<{ groups: { id: string }[] }>("GET", "/groups")).groups[0]?.id;
  if (group === undefined)
    throw new Failure("not_found", 'The server has no group. Make one with "hotel-tools group create".');
  const granted = new Set<string>();
  const newKey = async (role: string, more = {}): Promise<Key> => {
    const expires = addDays(new Date().toISOString().slice(0, 10), 1);
    const key = await api.request<Key>("POST", groupPath(group, "keys"), {
      ...TESTER,
      role,
      expires,
      ...more,
    });
    granted.add(role);
    return key;
  };
  const revoke = (key: Key): Promise<unknown> =>
    api.request("POST", groupPath(group, "keys", key.id, "revoke"));
  try {
    const keys = {
      guest: await newKey("guest"),
      desk: await newKey("front_desk"),
      reader: await newKey("front_desk", { read_only: true }),
      auditor: await newKey("auditor"),
    };
    return outcomeOf(api.url, await tryEach(expectationsOf(api, group, keys, revoke)));
  } finally {
    // Taking a role away revokes its keys.
    for (const role of granted)
      await api.request("POST", groupPath(group, "people", "revoke"), { email: TESTER.email, role });
  }
}

/** Each is what must hold, with what should be seen and the way to look. */
type Expectation = readonly [check: string, expected: unknown, observe: () => Promise<unknown>];

function expectationsOf(
  api: AdminApi,
  group: string,
  keys: Keys,
  revoke: (key: Key) => Promise<unknown>,
): Expectation[] {
  const endpoint = new URL("/mcp", api.url);
  const call = async ({ key }: Key, name: string, args = {}): Promise<Answer> => {
    const client = await connect(endpoint, key);
    return answerOf(await client.callTool({ name, arguments: args }).finally(() => client.close()));
  };
  const outcome =
    (...asked: Parameters<typeof call>) =>
    async (): Promise<string> =>
      (await call(...asked)).outcome;
  const statusWith = async (key?: string): Promise<number> =>
    (await ping(endpoint, key ? { Authorization: `Bearer ${key}` } : {})).status;
  const { guest, desk, reader, auditor } = keys;
  return [
    ["A call with no key is turned away", 401, () => statusWith()],
    ["A wrong key is turned away", 401, () => statusWith(`${desk.key}x`)],
    ...REVISIONS.map(
      (revision): Expectation => [
        `The desk lists tools under ${revision}`,
        true,
        async () => (await countTools(endpoint, desk.key, revision)) > 0,
      ],
    ),
    ["The desk may list bookings", "ok", outcome(desk, "list_bookings", { limit: 1 })],
    [
      "A call comes with its audit receipt",
      true,
      async () => (await call(desk, "list_requests", { limit: 1 })).hasReceipt,
    ],
    [
      "A guest sees nobody else's booking",
      0,
      async () => (await call(guest, "list_bookings")).content.total_count,
    ],
    ["A guest may not issue a credit", "denied", outcome(guest, "issue_credit_request", CREDIT)],
    ["A read-only key may not write", "denied", outcome(reader, "issue_credit_request", CREDIT)],
    ["The desk may not read the audit log", "denied", outcome(desk, "get_audit_log")],
    [
      "A bad argument is refused",
      "invalid",
      outcome(desk, "issue_credit_request", { ...CREDIT, amount: -1 }),
    ],
    [
      "The audit chain is intact",
      true,
      async () => (await call(auditor, "get_audit_log", { limit: 1 })).content.chain_intact,
    ],
    [
      "The policy index cannot be downloaded",
      false,
      async () => (await fetch(new URL(assetPath(group), api.url), { redirect: "manual" })).ok,
    ],
    ["A revoked key stops at once", 401, () => revoke(desk).then(() => statusWith(desk.key))],
  ];
}

async function tryEach(expectations: readonly Expectation[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [check, expected, observe] of expectations) {
    const seen = await observe().catch(messageOf);
    findings.push(finding(check, seen !== expected && `Expected ${expected}, and got: ${seen}`));
  }
  return findings;
}

function answerOf({ isError, content, structuredContent, _meta }: CallToolResult): Answer {
  const [first] = content;
  return {
    outcome: isError && first?.type === "text" ? (first.text.split(":")[0] ?? "") : "ok",
    content: (structuredContent ?? {}) as Record<string, unknown>,
    hasReceipt: _meta?.["hotel-tools/receipt"] !== undefined,
  };
}
