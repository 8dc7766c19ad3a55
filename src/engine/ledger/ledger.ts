import { DurableObject } from "cloudflare:workers";
import { Timetable } from "../jobs/timetable.ts";
import { Alarm } from "../outbox/alarm.ts";
import { Outbox, type Tries } from "../outbox/outbox.ts";
import { type Call, callTool } from "../pipeline/call.ts";
import { replyJson } from "../pipeline/reply.ts";
import type { Services } from "../services.ts";
import { type GroupDatabase, loggable } from "../store/database.ts";
import { type Commit, type Entry, type MarkUsed, Sequencer } from "./sequencer.ts";

interface Parts {
  readonly services: Services;
  readonly sequencer: Sequencer;
  readonly outbox: Outbox;
  readonly timetable: Timetable;
}

/** One per hotel group. Every record and change of the group passes through it, and its alarm drives what happens by itself. */
export abstract class LedgerObject<Env = unknown> extends DurableObject<Env> {
  readonly #alarm = new Alarm(this.ctx.storage);
  #parts: Parts | undefined;

  protected abstract readonly markUsed: MarkUsed;
  protected abstract get services(): Services;
  /** Tells the health check how a commit of this object's own went. Other callers tell it themselves. */
  protected abstract report(entry: Entry, commit: Commit): Promise<Commit>;

  /** JSON text both ways, which crosses RPC faster than objects do. */
  async commit(entryJson: string): Promise<string> {
    return JSON.stringify(await this.#commit(JSON.parse(entryJson)));
  }

  /** Runs a quick tool that its session has admitted. Here its reads and its record share batches with those of others. */
  async call(callJson: string): Promise<string> {
    const call: Call = JSON.parse(callJson);
    return replyJson(await callTool(this.#partsFor(call.caller.groupId).services, call));
  }

  hurry(groupId: string, routine?: string, afterMs?: number): Promise<void> {
    return this.#partsFor(groupId).timetable.makeDue(routine, afterMs);
  }

  /** As JSON text. */
  memory(groupId: string, run: string): string {
    return JSON.stringify(this.#partsFor(groupId).timetable.memoryOf(run) ?? null);
  }

  tries(groupId: string): Record<string, Tries> {
    return this.#partsFor(groupId).outbox.tries;
  }

  /** It starts the work and does not wait for it, or one slow address would keep the alarm from ringing for the others. */
  override async alarm(): Promise<void> {
    const groupId = this.ctx.storage.kv.get<string>("group");
    if (groupId === undefined) return;
    const { outbox, timetable } = this.#partsFor(groupId);
    await timetable.startDue();
    await outbox.startDue().catch((error) => {
      console.error({ event: "outbox_unread", group: groupId, error: loggable(error) });
      return this.#alarm.ringSoon();
    });
  }

  async #commit(entry: Entry): Promise<Commit> {
    const { sequencer, outbox, timetable } = this.#partsFor(entry.record.hotel_group_id);
    const bringsEffects = entry.replacesGroup || entry.changes.some(({ queuesEffect }) => queuesEffect);
    const commit = await (bringsEffects
      ? outbox.watch(() => sequencer.commit(entry))
      : sequencer.commit(entry));
    if (entry.replacesGroup && commit.outcome === "committed") await timetable.startAfresh();
    return commit;
  }

  #partsFor(groupId: string): Parts {
    if (this.#parts) return this.#parts;
    const { kv } = this.ctx.storage;
    if (kv.get("group") === undefined) kv.put("group", groupId);
    const own = this.services.database(groupId);
    const sequencer = new Sequencer(own, this.markUsed);
    const sharing: GroupDatabase = { ...own, readSmall: (read) => sequencer.read(read) };
    const services: Services = {
      ...this.services,
      database: (id) => (id === groupId ? sharing : this.services.database(id)),
      commit: async (entry) => this.report(entry, await this.#commit(entry)),
    };
    this.#parts = {
      services,
      sequencer,
      outbox: new Outbox(services, groupId, this.#alarm, kv),
      timetable: new Timetable(services, groupId, this.#alarm, kv),
    };
    return this.#parts;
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
