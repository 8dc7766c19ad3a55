// How long after check-out personal data is kept, and the job that holds to it.
import { z } from "zod";
import { Marks } from "../../engine/erasure/store.ts";
import { allOf } from "../../engine/feature.ts";
import type { Job } from "../../engine/jobs/job.ts";
import { ADMINS, defineOperation, type OperationContext } from "../../engine/pipeline/operation.ts";
import { refOf } from "../../kernel/caller.ts";
import { addDays, earlierOf, laterOf } from "../../kernel/dates.ts";
import { forgetImportsOfGuests } from "../imports/index.ts";
import { markOfStay, searchFor } from "./marks.ts";
import { Erasure } from "./store/erasure.ts";
import { Guests } from "./store/guests.ts";
import { Retention } from "./store/retention.ts";

export interface RetentionReport {
  /** null is off. */
  readonly days: number | null;
  /** Bookings that are past it and not yet erased. */
  readonly bookings_due: number;
}

export const MIN_RETENTION_DAYS = 30;
const MAX_RETENTION_DAYS = 36_500;
const STAYS_PER_STEP = 25;
/** Deposits come well before a stay, and refunds and bank lines after it. */
const SEARCHED_DAYS = { before: 365, after: 30 };

export const getRetention = defineOperation({
  name: "retention.show",
  who: ADMINS,
  route: "GET /retention",
  input: {},
  run: async (_, context) => ({
    result: await reportOn(await new Retention(context.database).days(), context),
  }),
});

export const setRetention = defineOperation({
  name: "retention.set",
  who: ADMINS,
  route: "PUT /retention",
  input: {
    days: z.int().min(MIN_RETENTION_DAYS).max(MAX_RETENTION_DAYS).nullable(),
    dry_run: z.boolean().default(false),
  },
  async run({ days, dry_run }, context) {
    const result = await reportOn(days, context);
    const period = days === null ? "off" : `${days} days`;
    context.note({ detail: dry_run ? `dry run: ${period}` : period, count: result.bookings_due });
    return { result, changes: dry_run ? [] : [new Retention(context.database).set(days)] };
  },
});

/** Unlike an erasure that a guest asks for, it leaves their membership and their later stays alone. */
export const enforceRetention: Job = {
  name: "retention.erase",
  async due({ services: { features }, database, now }) {
    const [retention, guests, marks] = [new Retention(database), new Guests(database), new Marks(database)];
    const days = await retention.days();
    if (days === null) return [];
    const cutoff = firstDayKept(days, now);
    const stays = await guests.staysEndedBefore(cutoff, STAYS_PER_STEP);
    if (stays.length === 0) return [];

    const state = await marks.state();
    const { marker } = state;
    const marksByStay = stays.map((stay) => [markOfStay(marker, stay), ...marker.mentionsOf(stay)]);
    const searched = {
      first: addDays(stays.map(({ checkIn }) => checkIn).reduce(earlierOf), -SEARCHED_DAYS.before),
      last: addDays(stays.map(({ checkOut }) => checkOut).reduce(laterOf), SEARCHED_DAYS.after),
    };
    const search = searchFor(marker, marksByStay.flat(), searched);
    const people = await guests.accountsEndingWith(
      stays,
      stays.flatMap(({ email }) => email ?? []),
    );
    const plan = await new Erasure(database).plan(
      allOf(features, "tables"),
      { stays, email: null, people },
      search,
      now,
    );
    const traces = [...search.clues, ...stays.map(({ bookingId }) => JSON.stringify(bookingId))];
    const changes = [
      retention.isStill(days),
      guests.stillEndedBefore(cutoff, stays),
      ...marks.keep(state, marksByStay, searched.last),
      ...plan.changes,
      ...forgetImportsOfGuests(database, features, traces),
    ];
    const facts = { detail: `kept for ${days} days`, count: stays.length, bookings: stays.map(refOf) };
    return [{ facts, changes, changesAccess: true }];
  },
};

async function reportOn(days: number | null, { database, now }: OperationContext): Promise<RetentionReport> {
  const due = days === null ? 0 : await new Guests(database).countEndedBefore(firstDayKept(days, now));
  return { days, bookings_due: due };
}

function firstDayKept(days: number, now: string): string {
  return addDays(now.slice(0, 10), -days);
}
