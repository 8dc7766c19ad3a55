import { gt, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { isAmong, write } from "../../../engine/store/sql.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import { ANY_TOPIC, policySearches } from "../schema.ts";
import type { PolicyAnswer } from "../search/group-index.ts";

export const COUNTED_DAYS = 30;
/** A question that names more is about none of them. It also bounds what one search writes. */
const MAX_TOPICS = 3;
/** For a question in which the vocabulary knows no topic. */
const NO_TOPIC = "other";

export interface TopicCount {
  readonly topic: string;
  readonly searches: number;
  readonly not_confident: number;
}

export class PolicySearches extends ScopedStore {
  count(hotel: Property, { confident, topics }: Pick<PolicyAnswer, "confident" | "topics">): Change {
    const named = topics.length > 0 ? [...new Set(topics)].slice(0, MAX_TOPICS) : [NO_TOPIC];
    const day = this.now.slice(0, 10);
    const rows = [ANY_TOPIC, ...named].map((topic) => ({
      groupId: this.groupId,
      propertyId: hotel.propertyId,
      day,
      topic,
      searches: 1,
      notConfident: confident ? 0 : 1,
      expiresAt: later(day, COUNTED_DAYS * DAY_MS),
    }));
    const { groupId, propertyId, topic, searches, notConfident } = policySearches;
    return write(
      this.db
        .insert(policySearches)
        .values(rows)
        .onConflictDoUpdate({
          target: [groupId, policySearches.day, propertyId, topic],
          set: {
            searches: sql`${searches} + 1`,
            notConfident: sql`${notConfident} + excluded.not_confident`,
          },
        }),
    );
  }

  /** Of the last days, with the topic that was most often not confident first. */
  async recent(
    hotels: readonly Property[],
  ): Promise<Omit<TopicCount, "topic"> & { readonly topics: TopicCount[] }> {
    const { day, propertyId, topic, searches, notConfident } = policySearches;
    const before = later(this.now, -COUNTED_DAYS * DAY_MS).slice(0, 10);
    const ids = hotels.map((hotel) => hotel.propertyId);
    const rows = await this.db
      .select({
        topic,
        searches: sql<number>`sum(${searches})`,
        not_confident: sql<number>`sum(${notConfident})`,
      })
      .from(policySearches)
      .where(this.own(policySearches, gt(day, before), isAmong(propertyId, ids)))
      .groupBy(topic)
      .orderBy(sql`sum(${notConfident}) DESC`, topic);
    const all = rows.find((row) => row.topic === ANY_TOPIC);
    return {
      searches: all?.searches ?? 0,
      not_confident: all?.not_confident ?? 0,
      topics: rows.filter((row) => row !== all && row.not_confident > 0),
    };
  }
}
