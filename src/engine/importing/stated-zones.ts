// A file may state the zone of its times once in a title, or in a column beside them.
import { type CellContext, type CellType, instant } from "./cells.ts";
import { readCell } from "./records.ts";
import { instantAt, readMoment } from "./spellings/times.ts";
import { splitZone } from "./spellings/zones.ts";
import type { Table } from "./table.ts";

/** Rewrites each time as an instant in UTC. Its own zone counts first, then its title's, then the row's. */
export function applyStatedZones(
  { kind, header }: Table,
  cells: Record<string, string>,
  context: CellContext,
): void {
  for (const [name, { positions }] of header.places) {
    const [type, text] = [kind.columns[name]?.type, cells[name]];
    if (!type?.isMoment || !text) continue;
    const titled = positions.map((at) => splitZone(header.titles[at] ?? "").zone).find(Boolean);
    const zone = titled ?? cells.time_zone;
    if (zone) cells[name] = String(readCell(name, inZone(type, zone), text, context));
  }
}

function inZone(type: CellType, stated: string): CellType {
  return {
    read(text, context) {
      const { date, time, zone } = readMoment(text, context.dateOrder);
      if (time !== undefined) return instantAt(date, time, zone || stated, context.timeZone);
      return type === instant ? instantAt(date, "12:00", stated, context.timeZone) : text;
    },
  };
}
