import { eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Change } from "../store/database.ts";
import { hotelGroups } from "../store/schema.ts";
import { GroupStore } from "../store/scope.ts";
import { isAmong, precondition, write } from "../store/sql.ts";
import { Marker } from "./mentions.ts";
import { erasureMarks } from "./schema.ts";

export type Mark = Pick<typeof erasureMarks.$inferSelect, "mark" | "clue">;

export interface MarksState {
  readonly marker: Marker;
  /** The number of the last erasure, or 0. */
  readonly latest: number;
}

/** The last date of a mark that has none. */
export const FOR_GOOD = "9999-12-31";

const KEPT_CLUE_LENGTH = 3;
/** Within one of D1's 2 MB parameters. */
const MARKS_PER_READ = 50_000;

export class Marks extends GroupStore {
  async state(): Promise<MarksState> {
    const group = await this.db
      .select({ hashKey: hotelGroups.hashKey, latest: this.#latest() })
      .from(hotelGroups)
      .where(eq(hotelGroups.groupId, this.groupId))
      .get();
    if (group === undefined) throw new Error(`There is no group ${this.groupId}.`);
    return { marker: new Marker(group.hashKey), latest: group.latest };
  }

  /** So that nothing which was planned before an erasure is written after it. */
  noneSince({ latest }: MarksState): Change {
    return precondition(sql`${this.#latest()} = ${latest}`);
  }

  /** Those of these that are kept, each with the last date that it applies to. */
  async lastDatesOf(marks: readonly string[]): Promise<Map<string, string>> {
    const { mark, lastDate } = erasureMarks;
    const found = new Map<string, string>();
    for (let first = 0; first < marks.length; first += MARKS_PER_READ) {
      const rows = await this.db
        .select({ mark, last: sql<string>`max(coalesce(${lastDate}, ${FOR_GOOD}))` })
        .from(erasureMarks)
        .where(this.own(erasureMarks, isAmong(mark, marks.slice(first, first + MARKS_PER_READ))))
        .groupBy(mark);
      for (const row of rows) found.set(row.mark, row.last);
    }
    return found;
  }

  /** Every mark of the guests who were erased under one of these. */
  keptWith(marks: readonly string[]): Promise<Mark[]> {
    const { mark, clue, erasure } = erasureMarks;
    const theirs = this.db
      .select({ erasure })
      .from(erasureMarks)
      .where(this.own(erasureMarks, isAmong(mark, marks)));
    return this.db
      .select({ mark, clue })
      .from(erasureMarks)
      .where(this.own(erasureMarks, inArray(erasure, theirs)));
  }

  /** One list of marks for each guest. */
  keep(state: MarksState, guests: readonly (readonly Mark[])[], lastDate: string | null): Change[] {
    const rows = guests.flatMap((marks, place) =>
      marks.map(({ mark, clue }) => [mark, state.latest + place + 1, clue?.slice(0, KEPT_CLUE_LENGTH)]),
    );
    const insert = sql`INSERT OR IGNORE INTO ${erasureMarks} (hotel_group_id, mark, erasure, clue, last_date)
      SELECT ${this.groupId}, value ->> 0, value ->> 1, value ->> 2, ${lastDate} FROM json_each(${JSON.stringify(rows)})`;
    return [this.noneSince(state), write(insert)];
  }

  #latest(): SQL<number> {
    return sql`coalesce((SELECT max(erasure) FROM ${erasureMarks} WHERE hotel_group_id = ${this.groupId}), 0)`;
  }
}
