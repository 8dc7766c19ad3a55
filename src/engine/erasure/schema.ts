import { index, integer, text } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup } from "../store/table.ts";

/** How erased guests are recognised when a file or a PMS sends them again. */
export const erasureMarks = defineTable(
  "erasure_marks",
  {
    ...ofGroup,
    mark: text("mark").notNull(),
    /** Shared by the marks of one guest, and higher for each later erasure. */
    erasure: integer("erasure").notNull(),
    /** The start of the mention's clue. null for the mark of a booking, which no text holds. */
    clue: text("clue"),
    /** It does not apply to records of a later date. null is for good. */
    lastDate: text("last_date"),
  },
  (table) => ({
    key: [table.groupId, table.mark, table.erasure],
    indexes: [index("erasure_marks_in_order").on(table.groupId, table.erasure)],
    backup: "copied",
    erasure: { notPersonal: "Keyed hashes and three characters, without which an erasure would not hold." },
  }),
);
