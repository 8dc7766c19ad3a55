import { sql } from "drizzle-orm";
import { index, integer, text } from "drizzle-orm/sqlite-core";
import type { Mapping } from "../../engine/importing/mapping.ts";
import { defineTable, ofGroup } from "../../engine/store/table.ts";

/** How a hotel's files with one header are read. */
export const importMappings = defineTable(
  "import_mappings",
  {
    ...ofGroup,
    kind: text("kind").notNull(),
    /** A hotel's id. Empty for files that name their own hotels, and for data that the group shares. */
    hotel: text("hotel").notNull(),
    header: text("header_sha256").notNull(),
    mapping: text("mapping", { mode: "json" }).$type<Mapping>().notNull(),
    savedAt: text("saved_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.kind, table.hotel, table.header],
    backup: "copied",
    erasure: {
      notPersonal: "Titles of columns and words such as statuses. A guest's values are not remembered.",
    },
  }),
);

const LEFT_OUT = { leftOut: "An import from before a restore cannot be undone." };

/** The imports of the last few days. */
export const imports = defineTable(
  "imports",
  {
    ...ofGroup,
    importId: text("import_id").notNull(),
    /** Higher for a later import. */
    position: integer("position").notNull(),
    kind: text("kind").notNull(),
    hotels: text("hotels", { mode: "json" }).$type<readonly string[]>().notNull(),
    created: integer("created").notNull(),
    updated: integer("updated").notNull(),
    state: text("state", { enum: ["unfinished", "finished", "undoing", "undone"] }).notNull(),
    /** Why it can never be undone. */
    obstacle: text("obstacle", { enum: ["erasure", "side_effects"] }),
    /** By hotel, the feed's date before this import set it. null where it had none. */
    earlierDates: text("earlier_dates", { mode: "json" }).$type<Readonly<Record<string, string | null>>>(),
    startedAt: text("started_at").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.importId],
    indexes: [index("imports_in_order").on(table.groupId, table.position)],
    backup: LEFT_OUT,
    erasure: { notPersonal: "Kinds, hotels, counts and times." },
    shortLived: { name: "imports", until: table.expiresAt },
  }),
);

/** What an import wrote, up to a chunk in each row, so that keeping it costs one write and not a thousand. */
export const importSteps = defineTable(
  "import_steps",
  {
    ...ofGroup,
    stepId: text("step_id").notNull(),
    importId: text("import_id").notNull(),
    action: text("action", { enum: ["added", "changed", "marked"] }).notNull(),
    expiresAt: text("expires_at").notNull(),
    /** A JSON list of `Entry`. It comes last, so that reading the other columns does not load it. */
    entries: text("entries").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.stepId],
    indexes: [index("import_steps_by_import").on(table.groupId, table.importId, table.action)],
    backup: LEFT_OUT,
    // This finds an email that is left nowhere else. `forgetImportsOfGuests` removes all that could name a guest.
    erasure: {
      rows: ({ email }) => sql`instr(${table.entries}, ${email && JSON.stringify(email)}) > 0`,
      erases: "rows",
    },
    shortLived: { name: "import steps", until: table.expiresAt },
  }),
);
