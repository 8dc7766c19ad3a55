import type { GroupDatabase } from "./database.ts";

const MAX_KEPT = 2000;
const kept = new WeakMap<GroupDatabase["db"], Map<string, unknown>>();

/**
 * Builds a statement once, since drizzle takes longer to write a wide query than D1 takes to run it.
 * `shape` must hold all that `build` depends on, apart from the group and its placeholders.
 */
export function preparedOnce<Statement>(
  { db, groupId }: GroupDatabase,
  shape: readonly unknown[],
  build: () => Statement,
): Statement {
  const statements = kept.get(db) ?? new Map<string, unknown>();
  kept.set(db, statements);
  const key = JSON.stringify([groupId, shape]);
  if (!statements.has(key)) {
    if (statements.size >= MAX_KEPT) statements.clear();
    statements.set(key, build());
  }
  return statements.get(key) as Statement;
}
