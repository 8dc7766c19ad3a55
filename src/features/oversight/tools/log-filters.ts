// Turns what an auditor types into what the records hold.
import type { AuditRecord } from "../../../engine/audit/record.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { decodeCursor, encodeCursor, type Page } from "../../../kernel/paging.ts";
import { listAt } from "../../bookings/index.ts";

/** The console approves every kind of request with one tool of its own. */
const CONSOLE_NAMES: ReadonlyMap<string, string> = new Map([["approve_credit_request", "approve_request"]]);

/** The id of the booking that a lookup would find. One that has gone is searched for as typed. */
export async function recordedBookingId(typed: string, context: ToolContext): Promise<string> {
  const { items } = await listAt(undefined, { bookingId: typed }, { limit: 10 }, context);
  return (items.find(({ bookingId }) => bookingId === typed) ?? items[0])?.bookingId ?? typed;
}

/** The records of a tool, with those of the same act in the console. */
export async function listUnder(
  tool: string | undefined,
  limit: number,
  list: (tool: string | undefined) => Promise<Page<AuditRecord>>,
): Promise<Page<AuditRecord>> {
  const inConsole = CONSOLE_NAMES.get(tool ?? "");
  return inConsole === undefined
    ? list(tool)
    : merged(await Promise.all([list(tool), list(inConsole)]), limit);
}

function merged(pages: readonly Page<AuditRecord>[], limit: number): Page<AuditRecord> {
  // Below the highest cursor, one of the searches has not looked yet.
  const floor = Math.max(
    ...pages.map(({ nextCursor }) => (nextCursor ? Number(decodeCursor(nextCursor, 1)[0]) : 0)),
  );
  const found = pages.flatMap(({ items }) => items.filter(({ seq }) => seq >= floor));
  found.sort((one, other) => other.seq - one.seq);
  const next = found.length > limit ? found[limit - 1]?.seq : floor;
  return {
    items: found.slice(0, limit),
    nextCursor: next ? encodeCursor([next]) : null,
    totalCount: pages.reduce((sum, { totalCount }) => sum + totalCount, 0),
    countStopped: pages.some(({ countStopped }) => countStopped),
  };
}
