import { eq, gt, type SQL } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import { hotelGroups } from "../../../engine/store/schema.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { write } from "../../../engine/store/sql.ts";
import { grants, people } from "../schema.ts";
import { signIns } from "../sign-in/schema.ts";
import type { Grant, Person } from "./people.ts";

export type SignIn = typeof signIns.$inferSelect;

/** A sign-in with all that decides what it may do, read in one snapshot. */
export interface SignedIn {
  readonly signIn: SignIn;
  readonly person: Person;
  readonly group: HotelGroup;
  readonly grants: readonly Grant[];
}

export class SignIns extends GroupStore {
  async find(secretHash: string, now: string): Promise<SignedIn | undefined> {
    const rows = await this.db
      .select({ signIn: signIns, person: people, group: hotelGroups, grant: grants })
      .from(signIns)
      .innerJoin(hotelGroups, this.own(hotelGroups))
      .innerJoin(people, this.own(people, eq(people.personId, signIns.personId)))
      .leftJoin(grants, this.own(grants, eq(grants.personId, signIns.personId)))
      .where(this.own(signIns, eq(signIns.secretHash, secretHash), gt(signIns.expiresAt, now)));
    const [first] = rows;
    if (first === undefined) return undefined;
    const { signIn, person, group } = first;
    return { signIn, person, group, grants: rows.flatMap(({ grant }) => grant ?? []) };
  }

  add(signIn: SignIn): Change {
    return write(this.db.insert(signIns).values(signIn));
  }

  end(secretHash: string): Change {
    return this.#delete(eq(signIns.secretHash, secretHash));
  }

  endAllOf(personId: string): Change {
    return this.#delete(eq(signIns.personId, personId));
  }

  #delete(which: SQL): Change {
    return write(this.db.delete(signIns).where(this.own(signIns, which)));
  }
}
