import { and, eq, type SQL } from "drizzle-orm";
import type { Actor } from "../../kernel/caller.ts";
import type { GroupDatabase } from "./database.ts";
import type { GroupTable } from "./table.ts";

declare const opaque: unique symbol;

interface Contents {
  readonly database: GroupDatabase;
  readonly actor: Actor;
  readonly now: string;
}

/** One caller's view of one group, at one moment. A tool can only hand it to a store. */
export interface Scope {
  readonly [opaque]: true;
}

const contents = new WeakMap<Scope, Contents>();

export function scopeOf(database: GroupDatabase, actor: Actor, now: string): Scope {
  const scope = {} as Scope;
  contents.set(scope, { database, actor, now });
  return scope;
}

/** For operations and jobs, which act at every hotel and for no one person. */
export function wholeGroup(database: GroupDatabase, now = new Date().toISOString()): Scope {
  const { groupId } = database;
  return scopeOf(database, { groupId, personId: "", role: "admin", properties: null, guest: null }, now);
}

/** A store for operations and jobs. No tool has what it takes. */
export abstract class GroupStore {
  protected readonly database: GroupDatabase;
  protected readonly db: GroupDatabase["db"];
  readonly groupId: string;

  constructor(database: GroupDatabase) {
    this.database = database;
    ({ db: this.db, groupId: this.groupId } = database);
  }

  /** The group's rows that meet these conditions. */
  protected own(table: Pick<GroupTable, "groupId">, ...conditions: (SQL | undefined)[]): SQL {
    return and(eq(table.groupId, this.groupId), ...conditions) as SQL;
  }
}

/** A store that tools may use. Its methods return rows within the scope, or planned changes. */
export abstract class ScopedStore extends GroupStore {
  protected readonly actor: Actor;
  protected readonly now: string;

  constructor(scope: Scope) {
    const { database, actor, now } = contents.get(scope) as Contents;
    super(database);
    this.actor = actor;
    this.now = now;
  }
}
