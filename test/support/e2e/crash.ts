import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import { ChainVerifier } from "../../../src/engine/audit/verifier.ts";
import { causeNotice, fakeChat } from "./fake-chat.ts";

const CALLERS = 6;
const RECEIPTS_BEFORE_KILL = 120;

/** Each process comes after its own descendants. */
export function descendantsOf(root) {
  const table = execFileSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)].map((row) => row.slice(1).map(Number));
  const below = (parent) =>
    rows.filter(([, ppid]) => ppid === parent).flatMap(([pid]) => [...below(pid), pid]);
  return below(root);
}

/** Commits a notice for a webhook that never answers, so that a crash finds it undelivered. */
export async function leaveNoticeUndelivered(server, groupId) {
  const chat = await fakeChat();
  const hotel = { id: "beach", name: "Beach Hotel", time_zone: "America/New_York", currency: "USD" };
  await server.admin("POST", `/groups/${groupId}/properties`, hotel);
  await server.admin("PUT", `/groups/${groupId}/webhook`, { url: `http://${chat.host}/`, format: "slack" });
  const link = await causeNotice(server, groupId, "A cot");

  const taken = [];
  return {
    /** For when the server is dead. */
    mendWebhook() {
      chat.answer = ({ body, response }) => response.end("ok", () => taken.push(body));
    },
    async expectArrival(restarted) {
      const ends = async () =>
        (await restarted.admin("GET", `/groups/${groupId}/audit`)).records.filter(
          ({ tool }) => tool === "notice.send",
        );
      await expect.poll(ends, { timeout: 60_000, interval: 250 }).toMatchObject([{ detail: "delivered" }]);
      expect(taken).toEqual([expect.stringContaining(link)]);
    },
  };
}

/** Kills workerd and wrangler while calls are in flight, and gives every receipt that a caller got. */
export async function crashUnderLoad(server, groupId) {
  const callers = await Promise.all(
    Array.from({ length: CALLERS }, async (_, index) => {
      const person = { role: "front_desk", email: `desk-${index}@example.com`, rate_limit: 100_000 };
      const { key } = await server.admin("POST", `/groups/${groupId}/keys`, person);
      return connect({ url: server.url, key });
    }),
  );
  const processes = descendantsOf(server.pid);
  expect(processes.length).toBeGreaterThan(1);

  const receipts = [];
  async function callUntilCutOff(caller) {
    for (;;) {
      const result = await caller.attempt("list_requests").catch(() => null);
      const receipt = result?._meta?.["hotel-tools/receipt"];
      if (!receipt) return;
      // In the same turn as a receipt arrives, which leaves a late write the least time to land.
      if (receipts.push(receipt) === RECEIPTS_BEFORE_KILL) processes.forEach(kill);
    }
  }
  await Promise.all(callers.map(callUntilCutOff));
  expect(receipts.length).toBeGreaterThanOrEqual(RECEIPTS_BEFORE_KILL);
  return receipts;
}

function kill(pid) {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** The log holds each receipt, and is one chain up to the record that this export adds. */
export async function expectInLog(server, groupId, receipts) {
  const verifier = new ChainVerifier();
  const hashes = new Map();
  for (let after = 0; after !== null; ) {
    const page = await server.admin("GET", `/groups/${groupId}/audit?after=${after}`);
    for (const record of page.records) {
      verifier.add(record);
      hashes.set(record.seq, record.hash);
    }
    after = page.next_after;
  }
  expect(verifier.fault).toBeNull();
  expect(receipts.filter(({ seq, hash }) => hashes.get(seq) !== hash)).toEqual([]);
}
