import type { Webhook } from "../connectors/webhook.ts";
import type { Settings } from "../kernel/settings.ts";
import type { Verdict } from "./audit/log-verifier.ts";
import type { Commit, Entry } from "./ledger/sequencer.ts";
import type { Catalogue } from "./pipeline/catalogue.ts";
import type { GroupDatabase } from "./store/database.ts";
import type { Directory } from "./store/directory.ts";
import type { ToolContext } from "./tools/define.ts";

/** What the pipeline and the operations are handed. `wiring.ts` makes it from the Worker's bindings. */
export interface Services {
  readonly settings: Settings;
  readonly catalogue: Catalogue;
  readonly directory: Directory;
  database(groupId: string): GroupDatabase;
  /** Hands an entry to its group's ledger. It never throws. */
  commit(entry: Entry): Promise<Commit>;
  /** Posts to one path of the outside check. It never throws. */
  askShield(path: string, body: object): Promise<Verdict>;
  postToWebhook(webhook: Webhook, headline: string, link: string): Promise<void>;
  postJson(url: string, body: object): Promise<void>;
  policies(groupId: string): ReturnType<ToolContext["policies"]>;
}
