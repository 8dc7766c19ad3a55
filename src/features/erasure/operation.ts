import { z } from "zod";
import { Marks } from "../../engine/erasure/store.ts";
import { allOf } from "../../engine/feature.ts";
import { ADMINS, defineOperation } from "../../engine/pipeline/operation.ts";
import { forgetReplies } from "../../engine/store/replies.ts";
import { refOf } from "../../kernel/caller.ts";
import { bookingIdField, emailField, slugField } from "../../kernel/fields.ts";
import { invalid, notFound } from "../../kernel/refusal.ts";
import { forgetImportsOfGuests } from "../imports/index.ts";
import { markOfStay, searchFor } from "./marks.ts";
import { Erasure } from "./store/erasure.ts";
import { Guests, type Stay } from "./store/guests.ts";

/** What an erasure did, or would do. Ids and counts only. */
export interface ErasureReport {
  readonly dry_run: boolean;
  /** "PROPERTY/ID" of each. */
  readonly bookings: readonly string[];
  /** How many rows were the guest's own, by table. */
  readonly rows: Readonly<Record<string, number>>;
  /** How many texts of others named the guest. */
  readonly mentions: number;
  readonly kept_staff_identity: boolean;
  /** Bookings under the same email that erasing one booking left, and with them the guest's account. */
  readonly other_bookings: number;
}

interface Found {
  readonly stays: readonly Stay[];
  readonly email: string | null;
  readonly otherStays: number;
}

const MAX_BOOKINGS_RECORDED = 100;

const whom = z.strictObject({
  email: emailField.optional(),
  booking: bookingIdField.optional(),
  property: slugField.optional(),
  dry_run: z.boolean().default(false),
});

/** Removes a guest's personal data from the whole group, in one commit. */
export const eraseGuest = defineOperation({
  name: "erase",
  who: ADMINS,
  route: "POST /erase",
  input: whom.shape,
  async run({ dry_run, ...input }, { services, database, now, note }) {
    const { features } = services;
    const [guests, marks] = [new Guests(database), new Marks(database)];
    const { stays, email, otherStays } = await findStays(guests, input);
    const people = await guests.accountsEndingWith(stays, email === null ? [] : [email]);
    const [person] = people;

    const state = await marks.state();
    const { marker } = state;
    const ofStays = stays.map((stay) => markOfStay(marker, stay));
    const earlier = await marks.keptWith(
      input.email ? [marker.markOf(input.email)] : ofStays.map(({ mark }) => mark),
    );
    const named = [...stays, { email, name: person?.name ?? null }].flatMap((one) => marker.mentionsOf(one));
    const theirs = [...ofStays, ...named, ...earlier];

    const guest = { stays, email: otherStays === 0 ? email : null, people };
    const { rows, mentions, changes } = await new Erasure(database).plan(
      allOf(features, "tables"),
      guest,
      searchFor(marker, theirs),
      now,
    );
    if (Object.keys(rows).length + people.length + mentions + earlier.length === 0) {
      throw notFound`This group holds nothing under that email.`;
    }

    const bookings = stays.map(refOf);
    note({ detail: dry_run ? "dry run" : "erased", count: bookings.length });
    if (bookings.length > 0) note({ bookings: bookings.slice(0, MAX_BOOKINGS_RECORDED) });
    if (person) note({ target: person.personId });
    const result: ErasureReport = {
      dry_run,
      bookings,
      rows,
      mentions,
      kept_staff_identity: person?.isStaff ?? false,
      other_bookings: otherStays,
    };
    return dry_run
      ? { result }
      : {
          result,
          changes: [
            ...marks.keep(state, [theirs], null),
            ...changes,
            forgetReplies(database),
            ...forgetImportsOfGuests(database, features),
            ...features.flatMap(({ onErasure }) => onErasure?.(database, now) ?? []),
          ],
          changesAccess: true,
        };
  },
});

async function findStays(
  guests: Guests,
  { email, booking, property }: Omit<z.infer<typeof whom>, "dry_run">,
): Promise<Found> {
  if (booking !== undefined && email === undefined) return findOneStay(guests, booking, property);
  if (email === undefined || booking !== undefined) throw invalid`Give either an email or a booking id.`;
  if (property !== undefined)
    throw invalid`A hotel id goes only with a booking id. An email is erased at every hotel.`;
  return { stays: await guests.staysWithEmail(email), email, otherStays: 0 };
}

/** It does not spread to the email's other bookings: an agent's address is on those of many guests. */
async function findOneStay(guests: Guests, bookingId: string, property: string | undefined): Promise<Found> {
  const withId = async (id: string): Promise<Stay[]> =>
    (await guests.staysWithId(id)).filter(
      ({ propertyId }) => property === undefined || propertyId === property,
    );
  // As in a lookup, br-1042 finds BR-1042. The exact id comes first, since an erasure cannot be undone.
  const exact = await withId(bookingId);
  const stays = exact.length > 0 ? exact : await withId(bookingId.toUpperCase());
  if (stays[0] === undefined)
    throw notFound`There is no booking ${bookingId} in ${property ?? "this group"}.`;
  if (stays.length > 1)
    throw invalid`Several hotels have a booking ${bookingId}. Give the id of its hotel too.`;
  const { email } = stays[0];
  return { stays, email, otherStays: email === null ? 0 : (await guests.staysWithEmail(email)).length - 1 };
}
