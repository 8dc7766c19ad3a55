import { MINUTE_MS } from "../../kernel/dates.ts";
import { allOf } from "../feature.ts";
import type { Alarm } from "../outbox/alarm.ts";
import type { Services } from "../services.ts";
import { loggable } from "../store/database.ts";
import { type JobContext, jobContextOf } from "./job.ts";

/** Work that a group's alarm does again and again. The hourly trigger makes every routine due, with no subject. */
export interface Routine {
  readonly name: string;
  /** Gives the milliseconds until it should run again, or nothing to wait until it is made due. */
  run(context: RoutineContext): Promise<number | undefined>;
}

export interface RoutineContext extends JobContext {
  /** What this run is about, such as a hotel. Each subject keeps its own time, and holds up no other. */
  readonly subject: string;
  /** Where the work stands. It is no record: it is in no backup, and the routine must be able to start without it. */
  readonly memory: { read(): unknown; write(value: unknown): void };
}

/** A routine's name, and after a space its subject if it has one. */
export function runName({ name }: Pick<Routine, "name">, subject: string): string {
  return `${name} ${subject}`;
}

const DUE = "due ";
const MEMORY = "memory ";
/** After this a run that never ended is made again. */
const LEASE_MS = MINUTE_MS;

/** When each of a group's routines is due. None ever runs twice at once. */
export class Timetable {
  readonly #services: Services;
  readonly #groupId: string;
  readonly #alarm: Alarm;
  readonly #kv: SyncKvStorage;
  readonly #running = new Set<string>();

  constructor(services: Services, groupId: string, alarm: Alarm, kv: SyncKvStorage) {
    this.#services = services;
    this.#groupId = groupId;
    this.#alarm = alarm;
    this.#kv = kv;
  }

  /** Without a name, every routine. One that is due sooner stays so, and one that is running runs again. */
  makeDue(name?: string, afterMs = 0): Promise<void> {
    const dueAt = Date.now() + afterMs;
    for (const due of name ? [name] : this.#routines.map((routine) => routine.name)) {
      const planned = this.#running.has(due) ? 0 : this.#kv.get<number>(DUE + due);
      this.#kv.put(DUE + due, Math.min(planned ?? dueAt, dueAt));
    }
    return this.#alarm.ringBy(dueAt);
  }

  /** After a restore, what a routine remembers may be ahead of the data. */
  startAfresh(): Promise<void> {
    for (const [key] of [...this.#kv.list({ prefix: MEMORY })]) this.#kv.delete(key);
    return this.makeDue();
  }

  memoryOf(name: string): unknown {
    return this.#kv.get(MEMORY + name);
  }

  async startDue(): Promise<void> {
    for (const [key, dueAt] of [...this.#kv.list<number>({ prefix: DUE })]) {
      const name = key.slice(DUE.length);
      const isDue = dueAt <= Date.now();
      if (isDue && !this.#running.has(name)) void this.#run(name);
      await this.#alarm.ringBy(isDue ? Date.now() + LEASE_MS : dueAt);
    }
  }

  get #routines(): Routine[] {
    return allOf(this.#services.features, "routines");
  }

  async #start(name: string): Promise<number | undefined> {
    const [routineName, subject = ""] = name.split(" ");
    const memory = {
      read: () => this.memoryOf(name),
      write: (value: unknown) => this.#kv.put(MEMORY + name, value),
    };
    const routine = this.#routines.find((known) => known.name === routineName);
    return routine?.run({ ...jobContextOf(this.#services, this.#groupId), subject, memory });
  }

  async #run(name: string): Promise<void> {
    this.#running.add(name);
    const leasedUntil = Date.now() + LEASE_MS;
    this.#kv.put(DUE + name, leasedUntil);
    const againMs = await this.#start(name).catch((error) => {
      console.error({ event: "job_failed", job: name, group: this.#groupId, error: loggable(error) });
      return LEASE_MS;
    });
    this.#running.delete(name);

    const wasHurried = this.#kv.get(DUE + name) !== leasedUntil;
    if (!wasHurried && againMs === undefined) return void this.#kv.delete(DUE + name);
    const dueAt = Date.now() + (wasHurried ? 0 : (againMs ?? 0));
    this.#kv.put(DUE + name, dueAt);
    await this.#alarm.ringBy(dueAt);
  }
}
