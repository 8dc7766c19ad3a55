import { DAY_MS, SECOND_MS } from "../kernel/dates.ts";

interface Day {
  readonly endsAt: number;
  readonly calls: number;
}

/** One user's part of the cap. */
interface Share {
  readonly subject: string;
  readonly cap: number;
}

export interface Taking {
  /** What left no room for the call, or null if it was taken. */
  readonly usedUp: "cap" | "share" | null;
  readonly dayEndsAt: number;
  readonly secondsLeft: number;
}

const DAY = "day";
const SHARE = "share ";

/** The calls of the UTC day, in all and for each user. Only a call that is taken and kept leaves a share stored. */
export class DailyCalls {
  readonly #kv: SyncKvStorage;

  constructor(kv: SyncKvStorage) {
    this.#kv = kv;
  }

  take(cap: number, share?: Share): Taking {
    const now = Date.now();
    const day = this.#dayAt(now);
    const ending = { dayEndsAt: day.endsAt, secondsLeft: Math.ceil((day.endsAt - now) / SECOND_MS) };
    if (day.calls >= cap) return { usedUp: "cap", ...ending };
    if (share && this.#callsOf(share.subject) >= share.cap) return { usedUp: "share", ...ending };
    this.#add(1, day, share?.subject);
    return { usedUp: null, ...ending };
  }

  /** A call of yesterday's gives today nothing. */
  giveBack(subject: string, { dayEndsAt }: Taking): void {
    const day = this.#dayAt(Date.now());
    if (day.endsAt === dayEndsAt) this.#add(-1, day, subject);
  }

  #add(calls: number, day: Day, subject: string | undefined): void {
    this.#kv.put<Day>(DAY, { ...day, calls: day.calls + calls });
    if (subject === undefined) return;
    const own = this.#callsOf(subject) + calls;
    if (own > 0) this.#kv.put(SHARE + subject, own);
    else this.#kv.delete(SHARE + subject);
  }

  #callsOf(subject: string): number {
    return this.#kv.get<number>(SHARE + subject) ?? 0;
  }

  #dayAt(now: number): Day {
    const stored = this.#kv.get<Day>(DAY);
    if (stored && stored.endsAt > now) return stored;
    for (const [key] of [...this.#kv.list({ prefix: SHARE })]) this.#kv.delete(key);
    return { endsAt: now - (now % DAY_MS) + DAY_MS, calls: 0 };
  }
}
