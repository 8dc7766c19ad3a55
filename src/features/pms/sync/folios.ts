// From the PMS's folios to the postings that the morning checks read.

import { PmsFailure } from "../../../connectors/pms/http.ts";
import type { FolioLine } from "../../../connectors/pms/pms.ts";
import type { Cells } from "../../../engine/importing/records.ts";
import { describeTally } from "../../../engine/importing/report.ts";
import type { JobContext, Step } from "../../../engine/jobs/job.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { postingsKind } from "../../finance/index.ts";
import type { Property } from "../../hotels/index.ts";
import { planRows } from "../../imports/index.ts";
import type { Link } from "../link.ts";
import { type SyncedStay, SyncedStays } from "../store/stays.ts";
import { readableCells } from "./cells.ts";

export interface Folio {
  readonly stay: SyncedStay;
  readonly lines: readonly FolioLine[];
}

export async function readFolios({ pms }: Link, stays: readonly SyncedStay[]): Promise<Folio[]> {
  const found = stays.length === 0 ? new Map() : await pms.readFolios(stays.map(({ sourceId }) => sourceId));
  return stays.map((stay) => ({ stay, lines: found.get(stay.sourceId) ?? [] }));
}

/** Makes each stay's stored lines those of its folio. It gives no step if they already are. */
export async function planFolios(
  { hotel }: Link,
  folios: readonly Folio[],
  { database }: JobContext,
): Promise<Step | undefined> {
  const synced = new SyncedStays(database, hotel);
  const stays = folios.map(({ stay }) => stay);
  const rows = folios
    .flatMap(({ stay, lines }) => lines.map((line) => cellsOf(line, stay, hotel)))
    .map((cells, row) => ({ row, cells }));
  const [{ tally, changes }, stored] = await Promise.all([
    planRows(database, postingsKind, rows, new Map([[hotel.propertyId, hotel]])),
    synced.linesOn(stays),
  ]);
  const [rejected] = tally.rejected;
  if (rejected) throw new PmsFailure("unknown", `A folio line could not be read: ${rejected.reason}.`);

  // A line that was voided or moved, or that a file brought under another id.
  const kept = new Set(rows.map(({ cells }) => `${cells.date} ${cells.posting_id}`));
  const gone = stored.filter(({ date, postingId }) => !kept.has(`${date} ${postingId}`));
  if (changes.length === 0 && gone.length === 0) return undefined;
  return {
    facts: { detail: `folios: ${describeTally(tally)}, ${gone.length} removed`, count: rows.length },
    changes: [synced.noneErasedSince(stays), ...changes, synced.removeLines(gone)],
  };
}

function cellsOf(line: FolioLine, { bookingId, room }: SyncedStay, hotel: Property): Cells {
  return readableCells(postingsKind, hotel, {
    date: line.date,
    posting_id: line.id,
    amount: formatAmount(money(line.amountMinor, hotel.currency)),
    type: line.type,
    code: line.code,
    description: line.description,
    reference: line.reference,
    check_number: line.checkNumber ?? null,
    booking_id: bookingId,
    room,
  });
}
