import type { Job, JobContext, Step } from "../../engine/jobs/job.ts";
import { HOUR_MS, later } from "../../kernel/dates.ts";
import { lastRaised, Notices, raise } from "../notices/index.ts";
import { hotelsLastFedBetween } from "./store.ts";

/** Feeds that a hotel sends every night. Others, such as activities, can rightly stand for months. */
const NIGHTLY_FEEDS = ["bookings"];
const STALE_AFTER_HOURS = 36;
const MAX_HOTELS_NAMED = 10;

export const alertStaleFeeds: Job = {
  name: "alert.stale_feed",
  async due(context) {
    return (await Promise.all(NIGHTLY_FEEDS.map((kind) => newlyStale(kind, context)))).flat();
  },
};

/** Feeds that were already stale at the last alert were named in it, or in one before. */
async function newlyStale(kind: string, { database, scope, now }: JobContext): Promise<Step[]> {
  const name = `stale ${kind}`;
  const last = await lastRaised(database, name);
  const staleAt = (instant: string): string => later(instant, -STALE_AFTER_HOURS * HOUR_MS);
  const hotels = await hotelsLastFedBetween(
    database,
    kind,
    last === undefined ? "" : staleAt(last),
    staleAt(now),
  );
  if (hotels.length === 0) return [];
  const named =
    hotels.slice(0, MAX_HOTELS_NAMED).join(", ") + (hotels.length > MAX_HOTELS_NAMED ? " and more" : "");
  const headline = `No ${kind} have been imported for over ${STALE_AFTER_HOURS} hours at ${named}`;
  return [
    {
      facts: { detail: kind, count: hotels.length },
      changes: [
        ...raise(database, name, last, now),
        new Notices(scope).announce({ headline, path: "/data" }),
      ],
    },
  ];
}
