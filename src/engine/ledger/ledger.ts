import { DurableObject } from "cloudflare:workers";
import { databaseOf, loggable } from "../store/database.ts";
import { type Commit, type Entry, type MarkUsed, Sequencer } from "./sequencer.ts";

/** One per hotel group: every record and every change of the group passes through it. */
export abstract class LedgerObject extends DurableObject<{ DB: D1Database }> {
  #sequencer: Sequencer | undefined;
  protected abstract readonly markUsed: MarkUsed;

  /** JSON text both ways, which crosses RPC faster than objects do. */
  async commit(entryJson: string): Promise<string> {
    const entry: Entry = JSON.parse(entryJson);
    this.#sequencer ??= new Sequencer(databaseOf(this.env.DB, entry.record.hotel_group_id), this.markUsed);
    return JSON.stringify(await this.#sequencer.commit(entry));
  }
}

export async function commitThrough(
  ledgers: DurableObjectNamespace<LedgerObject>,
  entry: Entry,
): Promise<Commit> {
  const groupId = entry.record.hotel_group_id;
  try {
    return JSON.parse(await ledgers.getByName(groupId).commit(JSON.stringify(entry)));
  } catch (error) {
    console.error({ event: "ledger_unreachable", group: groupId, error: loggable(error) });
    return { outcome: "failed" };
  }
}
