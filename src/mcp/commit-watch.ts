import { actionOf, outsider } from "../engine/pipeline/recorded.ts";
import type { Services } from "../engine/services.ts";
import { SECOND_MS } from "../kernel/dates.ts";
import type { TokenBucket } from "./bucket.ts";

const FAILED = "failed ";
const OWN_WRITE_INTERVAL_MS = 10 * SECOND_MS;
const CHECKS_PER_MINUTE = 30;
const GROUPS_PER_CHECK = 100;

/**
 * Remembers the groups in which a commit has failed, until a trial record lands there. Anyone may ask for a check,
 * so only a failure leads to a record, and to just one.
 */
export class CommitWatch {
  readonly #kv: SyncKvStorage;
  readonly #bucket: TokenBucket;
  #checking: Promise<boolean> | undefined;

  constructor(kv: SyncKvStorage, bucket: TokenBucket) {
    this.#kv = kv;
    this.#bucket = bucket;
  }

  noteFailure(groupId: string): void {
    if (this.#kv.get(FAILED + groupId) === undefined) this.#kv.put(FAILED + groupId, groupId);
  }

  /** False while any group is not known to have recovered. Those who ask meanwhile share the answer. */
  check(services: Services): Promise<boolean> {
    this.#checking ??= this.#check(services).finally(() => {
      this.#checking = undefined;
    });
    return this.#checking;
  }

  async #check(services: Services): Promise<boolean> {
    this.#proveOwnStorage();
    const failed = this.#failedGroups();
    if (failed.length === 0) return true;
    if (this.#bucket.take(CHECKS_PER_MINUTE, Date.now()) > 0) return false;
    for (const groupId of failed) {
      if (!(await takesRecord(services, groupId))) return false;
      this.#kv.delete(FAILED + groupId);
    }
    return this.#failedGroups().length === 0;
  }

  /** A full disk would also have lost the note of a failure. If this write fails, so does the call that made it. */
  #proveOwnStorage(): void {
    const interval = Math.floor(Date.now() / OWN_WRITE_INTERVAL_MS);
    if (this.#kv.get("written") !== interval) this.#kv.put("written", interval);
  }

  #failedGroups(): string[] {
    return [...this.#kv.list<string>({ prefix: FAILED, limit: GROUPS_PER_CHECK })].map(([, id]) => id);
  }
}

async function takesRecord(services: Services, groupId: string): Promise<boolean> {
  const group = await services.directory.group(groupId);
  // It was never made, or is being restored, and a record would land in the middle of its chain.
  if (group === undefined) return true;
  const { record } = actionOf(outsider(group, "system"), "health.check");
  const commit = await services.commit({
    record: { ...record, status: "ok", detail: "commits work again" },
    changes: [],
  });
  return commit.outcome === "committed";
}
