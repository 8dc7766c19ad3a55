// The imports of the last few days: noting what each wrote, and taking it back.
import { and, desc, eq, gt, ne, type SQL, sql } from "drizzle-orm";
import { allOf, type Feature } from "../../../../engine/feature.ts";
import type { Kind } from "../../../../engine/importing/kind.ts";
import {
  type Dependent,
  isEntrysRow,
  type Step,
  takeBack,
} from "../../../../engine/importing/store/steps.ts";
import type { Change, GroupDatabase } from "../../../../engine/store/database.ts";
import { GroupStore } from "../../../../engine/store/scope.ts";
import { isAmong, ONE_ROW_CHANGED, precondition, write } from "../../../../engine/store/sql.ts";
import { rulesOf } from "../../../../engine/store/table.ts";
import { DAY_MS, later } from "../../../../kernel/dates.ts";
import { newId } from "../../../../kernel/ids.ts";
import { feeds, properties } from "../../../hotels/schema.ts";
import { importSteps, imports } from "../../schema.ts";

export const UNDO_DAYS = 7;

export type PastImport = typeof imports.$inferSelect;
export type StoredStep = Pick<typeof importSteps.$inferSelect, "stepId" | "action">;

/** One commit's part of an import. */
export interface Part {
  readonly importId: string;
  readonly kind: Kind;
  readonly hotels: readonly string[];
  readonly steps?: readonly Step[];
  readonly hasSideEffects?: boolean;
}

export class ImportHistory extends GroupStore {
  find(importId: string, now: string): Promise<PastImport | undefined> {
    return this.db
      .select()
      .from(imports)
      .where(and(this.#is(importId), gt(imports.expiresAt, now)))
      .get();
  }

  latest(now: string, limit: number): Promise<PastImport[]> {
    const where = this.own(imports, gt(imports.expiresAt, now));
    return this.db.select().from(imports).where(where).orderBy(desc(imports.position)).limit(limit);
  }

  /** Goes through only if the id is new, or is that of an import of this kind which nobody has undone. */
  note({ importId, kind, hotels, steps = [], hasSideEffects }: Part, now: string): Change[] {
    const { groupId } = this;
    const expiresAt = later(now, UNDO_DAYS * DAY_MS);
    const count = (action: Step["action"]): number =>
      steps.reduce((sum, step) => sum + (step.action === action ? step.entries.length : 0), 0);
    const upsert = this.db
      .insert(imports)
      .values({
        groupId,
        importId,
        position: sql`(SELECT coalesce(max(${imports.position}), 0) + 1 FROM ${imports} WHERE ${this.own(imports)})`,
        kind: kind.name,
        hotels,
        created: count("added"),
        updated: count("changed"),
        state: "unfinished",
        obstacle: hasSideEffects ? "side_effects" : null,
        startedAt: now,
        expiresAt,
      })
      .onConflictDoUpdate({
        target: [imports.groupId, imports.importId],
        set: {
          hotels: sql`(SELECT json_group_array(value) FROM (
            SELECT value FROM json_each(${imports.hotels}) UNION SELECT value FROM json_each(excluded.hotels)))`,
          created: sql`${imports.created} + excluded.created`,
          updated: sql`${imports.updated} + excluded.updated`,
          obstacle: sql`coalesce(${imports.obstacle}, excluded.obstacle)`,
        },
        setWhere: and(eq(imports.kind, kind.name), isAmong(imports.state, ["unfinished", "finished"])) as SQL,
      });
    const kept = steps.map(({ action, entries }) =>
      write(sql`INSERT INTO ${importSteps} (hotel_group_id, step_id, import_id, action, expires_at, entries)
        SELECT ${groupId}, ${newId("STEP")}, ${importId}, ${action}, ${imports.expiresAt}, ${JSON.stringify(entries)}
        FROM ${imports} WHERE ${this.#is(importId)} AND ${imports.obstacle} IS NULL`),
    );
    return [write(upsert), ONE_ROW_CHANGED, ...kept];
  }

  /** Put it before the change that dates the feed. */
  finish(part: Part, now: string): Change[] {
    const asOf = sql`(SELECT ${feeds.asOf} FROM ${feeds}
      WHERE ${this.own(feeds, eq(feeds.propertyId, sql`value`), eq(feeds.kind, part.kind.name))})`;
    const dates = sql`(SELECT json_group_object(value, ${asOf}) FROM json_each(${JSON.stringify(part.hotels)}))`;
    const earlierDates = sql`coalesce(${imports.earlierDates}, ${dates})`;
    const update = this.db.update(imports).set({ state: "finished", earlierDates });
    return [...this.note(part, now), write(update.where(this.#is(part.importId)))];
  }

  /** The latest import of the same feed that came after this one and still stands. */
  async laterThan(past: PastImport, kind: Kind): Promise<string | undefined> {
    const found = this.db.select({ id: imports.importId }).from(imports).where(this.#follows(past, kind));
    return (await found.orderBy(desc(imports.position)).limit(1).get())?.id;
  }

  /** Whether something other than files now keeps the feed at one of these hotels. */
  async isKeptElsewhere(hotels: readonly string[], kind: Kind): Promise<boolean> {
    const isKept = kind.keptElsewhere?.(this.groupId);
    if (isKept === undefined) return false;
    const where = this.own(properties, isAmong(properties.propertyId, hotels), isKept);
    return (await this.db.$count(properties, where)) > 0;
  }

  /** The key of one record that this rests on. */
  async restingOn(past: PastImport, kind: Kind, dependent: Dependent): Promise<unknown[] | undefined> {
    const [found] = await this.db.values<[string]>(this.#restingOn(past, kind, dependent));
    return found && (JSON.parse(found[0]) as unknown[]).slice(1);
  }

  steps({ importId }: PastImport, limit: number): Promise<StoredStep[]> {
    const { stepId, action } = importSteps;
    const where = this.own(importSteps, eq(importSteps.importId, importId));
    return this.db.select({ stepId, action }).from(importSteps).where(where).limit(limit);
  }

  /** Moves on from the state that was read, unless an erasure or another import has come between. */
  advance(past: PastImport, kind: Kind, state: PastImport["state"]): Change[] {
    const asRead = sql`${this.#is(past.importId)} AND ${imports.state} = ${past.state} AND ${imports.obstacle} IS NULL`;
    return [
      precondition(sql`NOT EXISTS (SELECT 1 FROM ${imports} WHERE ${this.#follows(past, kind)})`),
      write(this.db.update(imports).set({ state }).where(asRead)),
      ONE_ROW_CHANGED,
    ];
  }

  restoreDates({ kind, earlierDates }: PastImport): Change[] {
    const dates = JSON.stringify(earlierDates ?? {});
    const isDated = isAmong(feeds.propertyId, Object.keys(earlierDates ?? {}));
    return [
      write(this.db.delete(feeds).where(this.own(feeds, eq(feeds.kind, kind), isDated))),
      write(sql`INSERT INTO ${feeds} (hotel_group_id, property_id, kind, as_of)
        SELECT ${this.groupId}, key, ${kind}, value FROM json_each(${dates}) WHERE value IS NOT NULL`),
    ];
  }

  undoStep(past: PastImport, kind: Kind, step: StoredStep, dependents: readonly Dependent[]): Change[] {
    const isStep = this.own(importSteps, eq(importSteps.stepId, step.stepId));
    const unused = dependents
      .filter(({ on }) => on.includes(step.action))
      .map((dependent) => precondition(sql`NOT EXISTS (${this.#restingOn(past, kind, dependent, isStep)})`));
    return [
      ...unused,
      takeBack(kind, step.action, sql`(SELECT ${importSteps.entries} FROM ${importSteps} WHERE ${isStep})`),
      write(this.db.delete(importSteps).where(isStep)),
      ONE_ROW_CHANGED,
    ];
  }

  /** Deletes what is kept of these kinds' imports, which can then never be undone. */
  forget(kinds: readonly string[], traces?: readonly string[]): Change[] {
    const holdsTrace = sql`EXISTS (SELECT 1 FROM ${importSteps} CROSS JOIN json_each(${JSON.stringify(traces ?? [])}) AS trace
      WHERE ${this.own(importSteps, eq(importSteps.importId, imports.importId))}
      AND instr(lower(${importSteps.entries}), lower(trace.value)))`;
    const ofKinds = this.own(imports, isAmong(imports.kind, kinds), traces && holdsTrace);
    const forgotten = this.own(imports, eq(imports.obstacle, "erasure"));
    const isTheirs = sql`${importSteps.importId} IN (SELECT ${imports.importId} FROM ${imports} WHERE ${forgotten})`;
    return [
      write(this.db.update(imports).set({ obstacle: "erasure" }).where(ofKinds)),
      write(this.db.delete(importSteps).where(this.own(importSteps, isTheirs))),
    ];
  }

  #restingOn(past: PastImport, kind: Kind, { on, holds }: Dependent, among?: SQL): SQL {
    const steps =
      among ??
      this.own(importSteps, eq(importSteps.importId, past.importId), isAmong(importSteps.action, on));
    // Left alone, SQLite reads every step of the group, since the index lacks the entries.
    const index = among ? sql`` : sql`INDEXED BY import_steps_by_import`;
    return sql`SELECT entry.value -> 'at' FROM ${importSteps} ${index}
      CROSS JOIN json_each(${importSteps.entries}) AS entry CROSS JOIN ${kind.table}
      WHERE ${steps} AND ${isEntrysRow(kind)} AND (${holds(past.startedAt)}) LIMIT 1`;
  }

  #follows({ position, hotels }: PastImport, { name, columns }: Kind): SQL {
    const sharesHotel = sql`EXISTS (SELECT 1 FROM json_each(${imports.hotels}) AS own WHERE ${isAmong(sql`own.value`, hotels)})`;
    const isLater = and(gt(imports.position, position), eq(imports.kind, name), ne(imports.state, "undone"));
    return this.own(imports, isLater, "property" in columns ? sharesHotel : undefined);
  }

  #is(importId: string): SQL {
    return this.own(imports, eq(imports.importId, importId));
  }
}

/** For an erasure. An earlier value can name the guest in any spelling, so without `traces` to look for, none is kept. */
export function forgetImportsOfGuests(
  database: GroupDatabase,
  features: readonly Feature[],
  traces?: readonly string[],
): Change[] {
  const personal = allOf(features, "importKinds").filter(
    ({ table }) => !("notPersonal" in rulesOf(table).erasure),
  );
  return new ImportHistory(database).forget(
    personal.map(({ name }) => name),
    traces,
  );
}
