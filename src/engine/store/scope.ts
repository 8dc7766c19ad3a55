import type { Actor } from "../../kernel/caller.ts";
import type { GroupDatabase } from "./database.ts";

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

/** A store that tools may use. Its methods return rows within the scope, or planned changes. */
export abstract class ScopedStore {
  protected readonly database: GroupDatabase;
  protected readonly actor: Actor;
  protected readonly now: string;

  constructor(scope: Scope) {
    ({ database: this.database, actor: this.actor, now: this.now } = contents.get(scope) as Contents);
  }
}

/** A store for operations and jobs. No tool has what it takes. */
export abstract class GroupStore {
  protected readonly database: GroupDatabase;

  constructor(database: GroupDatabase) {
    this.database = database;
  }
}
