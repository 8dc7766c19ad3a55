import type { Verdict } from "../connectors/shield.ts";
import type { Settings } from "../kernel/settings.ts";
import type { Feature } from "./feature.ts";
import type { Commit, Entry } from "./ledger/sequencer.ts";
import type { Catalogue } from "./pipeline/catalogue.ts";
import type { Announcement } from "./pipeline/recorded.ts";
import type { GroupDatabase } from "./store/database.ts";
import type { Directory } from "./store/directory.ts";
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
  /** Hands an entry to its group's ledger. It never throws. */
  commit(entry: Entry): Promise<Commit>;
  /** A static asset's text, or null if it cannot be read. */
  asset(path: string): Promise<string | null>;
  /** Tells the group of what has been committed. Nothing waits for it. */
  announce(groupId: string, announcements: readonly Announcement[]): void;
  /** Lets work finish after the reply has gone. */
  inBackground(work: Promise<unknown>): void;
  /** Posts to one path of the outside check. It never throws. */
  askShield(path: string, body: object): Promise<Verdict>;
}
