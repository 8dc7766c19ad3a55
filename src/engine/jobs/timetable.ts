import { MINUTE_MS } from "../../kernel/dates.ts";
import { allOf } from "../feature.ts";
import type { Alarm } from "../outbox/alarm.ts";
import type { Services } from "../services.ts";
import { loggable } from "../store/database.ts";
import { type JobContext, jobContextOf } from "./job.ts";

/** Work that a group's alarm does again and again. The hourly trigger makes every routine due. */
export interface Routine {
  readonly name: string;
  /** Gives the milliseconds until it should run again, or nothing to wait for the next hour. */
  run(context: JobContext): Promise<number | undefined>;
}

const DUE = "due ";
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

  /** Without a name, every routine. */
  makeDue(name?: string): Promise<void> {
    for (const routine of this.#routines)
      if ((name ?? routine.name) === routine.name) this.#kv.put(DUE + routine.name, 0);
    return this.#alarm.ringBy(Date.now());
  }

  async startDue(): Promise<void> {
    for (const routine of this.#routines) {
      const dueAt = this.#kv.get<number>(DUE + routine.name);
      if (dueAt === undefined) continue;
      if (dueAt <= Date.now() && !this.#running.has(routine.name)) void this.#run(routine);
      await this.#alarm.ringBy(dueAt > Date.now() ? dueAt : Date.now() + LEASE_MS);
    }
  }

  get #routines(): Routine[] {
    return allOf(this.#services.features, "routines");
  }

  async #run({ name, run }: Routine): Promise<void> {
    this.#running.add(name);
    const leasedUntil = Date.now() + LEASE_MS;
    this.#kv.put(DUE + name, leasedUntil);
    const againMs = await run(jobContextOf(this.#services, this.#groupId)).catch((error) => {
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
