import { env } from "cloudflare:workers";
import { onTestFinished, vi } from "vitest";
import { abort, evict, ledgerOf } from "../../support/worker/outbox.ts";

function lose() {
  throw new Error("D1_ERROR: Network connection lost.");
}

/** What can become of a batch that the ledger sends. `link` is its group's connection to D1. */
export const BATCH_FAULTS = {
  "batch failed": async () => {},
  "reply lost": (write) => write(),
  async "reply lost, and the check for it too"(write, link) {
    await write();
    link.failsNextCheck = true;
  },
  async "batch landed after its error"(write, link) {
    link.delayed = write;
  },
};

/** Puts a faulty link between D1 and the ledgers of these groups until the test ends. */
export function breakLinks(groupIds, saw) {
  const links = new Map(groupIds.map((id) => [id, { faults: [] }]));
  const database = Object.getPrototypeOf(env.DB);
  const statement = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
  const { batch } = database;
  const { raw } = statement;

  const batches = vi.spyOn(database, "batch").mockImplementation(async function (statements) {
    const write = () => batch.call(this, statements);
    const [{ statement: sql, params }] = statements;
    const link =
      sql.startsWith("INSERT INTO audit_log") && links.get(JSON.parse(params[0])[0].hotel_group_id);
    if (!link) return write();
    const { delayed } = link;
    link.delayed = undefined;
    await delayed?.().then(() => saw("late batch overtook the next"), ignoreRefusal);
    const fault = link.faults.shift();
    try {
      if (!fault) return await write();
      await BATCH_FAULTS[fault](write, link);
    } catch (error) {
      if (String(error).includes("precondition failed")) saw("race lost");
      throw error;
    }
    saw(fault);
    return lose();
  });

  const reads = vi.spyOn(statement, "raw").mockImplementation(async function (...options) {
    const link = this.statement.startsWith('select 1 from "audit_log"') && links.get(this.params[0]);
    if (!link?.failsNextCheck) return raw.apply(this, options);
    link.failsNextCheck = false;
    saw("check failed");
    return lose();
  });

  onTestFinished(() => {
    batches.mockRestore();
    reads.mockRestore();
  });
  return links;
}

function ignoreRefusal(error) {
  if (!/precondition failed|does not follow the head/.test(String(error))) throw error;
}

function sessionOf(group, person) {
  const key = group.keysOf(person).at(-1);
  return env.SESSIONS.getByName(`${group.id} ${key.id} ${group.subjects.get(person)}`);
}

/** These strike while a wave's calls are under way. An eviction waits for the object to be idle. */
export const OBJECT_FAULTS = [
  { name: "ledger aborted", strike: (group) => abort(ledgerOf(group)) },
  { name: "session aborted", strike: (group, person) => abort(sessionOf(group, person)) },
  { name: "ledger evicted", whenIdle: true, strike: (group) => evict(ledgerOf(group)) },
  { name: "session evicted", whenIdle: true, strike: (group, person) => evict(sessionOf(group, person)) },
  { name: "key revoked", strike: (group, person) => group.revokeKey(person) },
];
