import { and, eq, type SQL, sql } from "drizzle-orm";
import { readPage } from "../../engine/store/paging.ts";
import { ScopedStore } from "../../engine/store/scope.ts";
import { weekdayOf } from "../../kernel/dates.ts";
import type { Page, PageRequest } from "../../kernel/paging.ts";
import type { Property } from "../hotels/index.ts";
import { activities } from "./schema.ts";

export type Activity = typeof activities.$inferSelect;

export interface ActivityFilter {
  /** Those that run on this date. Without it, those that have not ended by `today`. */
  readonly date?: string | undefined;
  readonly today: string;
  readonly age?: number | undefined;
}

export class Activities extends ScopedStore {
  allAt(hotel: Property): Promise<Activity[]> {
    return this.db
      .select()
      .from(activities)
      .where(this.own(activities, eq(activities.propertyId, hotel.propertyId)));
  }

  /** Takes a hotel and not an id: only the caller's own `Properties` hands one out. */
  list(hotel: Property, { date, today, age }: ActivityFilter, page: PageRequest): Promise<Page<Activity>> {
    const from = date ?? today;
    const where = this.own(
      activities,
      eq(activities.propertyId, hotel.propertyId),
      sql`coalesce(${activities.lastDate}, ${from}) >= ${from}`,
      date === undefined ? undefined : runsOn(date),
      age === undefined ? undefined : admits(age),
    );
    return readPage(
      this.database,
      {
        table: activities,
        where,
        sortBy: [activities.name, activities.activityId],
        direction: "asc",
        positionOf: (activity: Activity) => [activity.name, activity.activityId],
        read: (filter, orderBy, limit) =>
          this.db
            .select()
            .from(activities)
            .where(filter)
            .orderBy(...orderBy)
            .limit(limit),
      },
      page,
    );
  }
}

function runsOn(date: string): SQL | undefined {
  return and(
    sql`coalesce(${activities.firstDate}, ${date}) <= ${date}`,
    sql`(${activities.days} IS NULL OR instr(${activities.days}, ${weekdayOf(date)}))`,
  );
}

function admits(age: number): SQL {
  return sql`${age} BETWEEN coalesce(${activities.minAge}, 0) AND coalesce(${activities.maxAge}, ${age})`;
}
