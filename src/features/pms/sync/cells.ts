import type { Kind } from "../../../engine/importing/kind.ts";
import type { Cells } from "../../../engine/importing/records.ts";
import type { Property } from "../../hotels/index.ts";

/** Nobody can correct a PMS's row and send it again, so a detail that cannot be read is blank and the rest is kept. */
export function readableCells(
  kind: Kind,
  hotel: Property,
  given: Readonly<Record<string, Cells[string] | undefined>>,
): Cells {
  const cells: Record<string, Cells[string]> = { property: hotel.propertyId };
  for (const [name, value] of Object.entries(given)) {
    const column = kind.columns[name];
    if (value === undefined || column === undefined) continue;
    const text = String(value ?? "")
      .toWellFormed()
      .replaceAll("\0", "")
      .trim();
    try {
      if (text !== "" && !column.required)
        column.type.read(text, { currency: hotel.currency, decimal: "point" });
      cells[name] = text;
    } catch {
      cells[name] = null;
    }
  }
  return cells;
}
