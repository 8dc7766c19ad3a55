import type { Verdict } from "../connectors/shield.ts";
import type { Caller } from "../kernel/caller.ts";
import { notFound } from "../kernel/refusal.ts";
import type { Settings } from "../kernel/settings.ts";
import type { Feature } from "./feature.ts";
import type { Commit, Entry } from "./ledger/sequencer.ts";
import type { Tries } from "./outbox/outbox.ts";
import type { Catalogue } from "./pipeline/catalogue.ts";
import type { GroupDatabase } from "./store/database.ts";
import type { Directory, HotelGroup } from "./store/directory.ts";
import type { Scope } from "./store/scope.ts";

/** What the pipeline and the operations are handed. `wiring.ts` makes it from the Worker's bindings. */
export interface Services {
  readonly settings: Settings;
  readonly features: readonly Feature[];
  readonly catalogue: Catalogue;
  readonly directory: Directory;
  database(groupId: string): GroupDatabase;
  /** All of a group as of now, for the stores that tools use too. */
  wholeGroup(groupId: string): Scope;
  /** What a caller may see, for what a connection is told before its first call. */
  scopeFor(caller: Caller): Scope;
  /** Hands an entry to its group's ledger. It never throws. */
  commit(entry: Entry): Promise<Commit>;
  /** A static asset's text, or null if there is none. One that cannot be read is refused. */
  asset(path: string): Promise<string | null>;
  /** Makes one of the group's routines due, or all of them, now or within `afterMs`. It does not wait for them. */
  hurry(groupId: string, routine?: string, afterMs?: number): Promise<void>;
  /** What a routine remembers, or null. */
  memory(groupId: string, run: string): Promise<unknown>;
  /** How the group's queued effects have fared, by their ids. */
  tries(groupId: string): Promise<Record<string, Tries>>;
  /** Spends one of a name's tries for this minute and gives 0, or gives the seconds until there is one. */
  throttle(name: string, perMinute: number): Promise<number>;
  /** Posts to one path of the outside check. It never throws. */
  askShield(path: string, body: object): Promise<Verdict>;
}

export async function groupNamed({ directory }: Services, groupId: string): Promise<HotelGroup> {
  const group = await directory.group(groupId);
  if (group === undefined)
    throw notFound`There is no group ${groupId}. Make it with "hotel-tools group create".`;
  return group;
}
