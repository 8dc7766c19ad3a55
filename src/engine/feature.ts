import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Hono } from "hono";
import type { ApiEnv } from "./api.ts";
import type { RecordFacts } from "./audit/record.ts";
import type { ImportRule, Kind } from "./importing/kind.ts";
import type { Job } from "./jobs/job.ts";
import type { Routine } from "./jobs/timetable.ts";
import type { EffectKind } from "./outbox/effect.ts";
import type { Pages } from "./pages/session.ts";
import type { Operation } from "./pipeline/operation.ts";
import type { Services } from "./services.ts";
import type { Change, GroupDatabase } from "./store/database.ts";
import type { Scope } from "./store/scope.ts";
import type { Tool } from "./tools/define.ts";
import type { Prompt } from "./tools/prompt.ts";

/** All that a feature adds to the server. The catalogue, the API, the console, imports, jobs, backup and erasure derive from these. */
export interface Feature {
  readonly tools?: readonly Tool[];
  /** Read through the same pipeline as tools, and listed as MCP resources. */
  readonly resources?: readonly Tool[];
  /** Each finds, in the whole group, what the unchecked arguments of a refused call name. Only its record is told. */
  readonly refusedAbout?: readonly ((args: unknown, scope: Scope) => Promise<RecordFacts>)[];
  readonly prompts?: readonly Prompt[];
  /** Those that the admin API serves. */
  readonly operations?: readonly Operation[];
  /** Routes below `/admin/v1` that are not one operation on one group. */
  readonly api?: Hono<ApiEnv>;
  /** Routes below `/hooks`, which outside services call. They take no credential, so each checks its own secret. */
  readonly hooks?: (services: Services) => Hono;
  readonly tables?: readonly SQLiteTable[];
  readonly importKinds?: readonly Kind[];
  readonly importRules?: readonly ImportRule[];
  /** Drops what it keeps outside its tables, when an admin erases a guest. */
  readonly onErasure?: (database: GroupDatabase, now: string) => Change[];
  readonly effects?: readonly EffectKind[];
  readonly jobs?: readonly Job[];
  readonly routines?: readonly Routine[];
  /** Loaded on demand, because the command line reads manifests too, and Node reads no JSX. */
  readonly pages?: () => Promise<{ readonly pages: Pages }>;
}

/** One list of every feature, in the order of the features. */
export function allOf<Whole, Name extends keyof Whole>(
  features: readonly Whole[],
  name: Name,
): ItemOf<Whole[Name]>[] {
  return features.flatMap((feature) => (feature[name] ?? []) as ItemOf<Whole[Name]>[]);
}

type ItemOf<List> = List extends readonly (infer Item)[] ? Item : never;
