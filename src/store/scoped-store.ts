import type { GroupDatabase } from "../engine/store/database.ts";
import { GuestLinks } from "../features/access/store/guest-links.ts";
import { managesHotel, namesOf } from "../features/access/store/people.ts";
import { Activities } from "../features/activities/store.ts";
import { Bookings } from "../features/bookings/store.ts";
import { Credits } from "../features/credits/store.ts";
import type { Account } from "../features/finance/rules/records.ts";
import { chartOfAccounts, Finance } from "../features/finance/store/feeds.ts";
import { Proposals } from "../features/finance/store/proposals.ts";
import { Properties, type Property } from "../features/hotels/store/hotels.ts";
import { AccessReview } from "../features/oversight/store/access-review.ts";
import { AuditLog } from "../features/oversight/store/audit-log.ts";
import { Controls } from "../features/oversight/store/controls.ts";
import { Requests } from "../features/requests/store/requests.ts";
import { Coupons } from "../features/reservations/store/coupons.ts";
import { Inventory } from "../features/reservations/store/inventory.ts";
import { Loyalty } from "../features/reservations/store/loyalty.ts";
import { Reservations } from "../features/reservations/store/reservations.ts";
import type { Actor } from "../kernel/caller.ts";

/** All that a tool can reach: one caller's view of one group. Its methods return rows or planned changes. */
export class ScopedStore {
  readonly #database: GroupDatabase;
  readonly #actor: Actor;
  readonly #now: string;

  constructor(database: GroupDatabase, actor: Actor, now: string) {
    this.#database = database;
    this.#actor = actor;
    this.#now = now;
  }

  get properties(): Properties {
    return new Properties(this.#database, this.#actor);
  }

  get bookings(): Bookings {
    return new Bookings(this.#database, this.#actor);
  }

  get activities(): Activities {
    return new Activities(this.#database);
  }

  get requests(): Requests {
    return new Requests(this.#database, this.#actor, this.#now);
  }

  get inventory(): Inventory {
    return new Inventory(this.#database, this.#now);
  }

  get reservations(): Reservations {
    return new Reservations(this.#database);
  }

  get coupons(): Coupons {
    return new Coupons(this.#database, this.#now);
  }

  get loyalty(): Loyalty {
    return new Loyalty(this.#database, this.#actor, this.#now);
  }

  get credits(): Credits {
    return new Credits(this.#database, this.#actor.personId);
  }

  get guestLinks(): GuestLinks {
    return new GuestLinks(this.#database, this.#now);
  }

  financeAt(hotel: Property): Finance {
    return new Finance(this.#database, hotel);
  }

  proposalsAt(hotel: Property): Proposals {
    return new Proposals(this.#database, hotel, this.#now);
  }

  chartOfAccounts(): Promise<Account[]> {
    return chartOfAccounts(this.#database);
  }

  namesOf(personIds: readonly string[]): Promise<ReadonlyMap<string, string>> {
    return namesOf(this.#database, personIds);
  }

  managesHotel(personId: string, propertyId: string): Promise<boolean> {
    return managesHotel(this.#database, personId, propertyId);
  }

  /** At a hotel that the caller has found, or else at all of theirs. */
  controlsAt(hotel: Property | undefined): Controls {
    return new Controls(this.#database, hotel ? [hotel.propertyId] : this.#actor.properties);
  }

  accessAt(hotel: Property | undefined): AccessReview {
    return new AccessReview(this.#database, hotel ? [hotel.propertyId] : this.#actor.properties, this.#now);
  }

  get auditLog(): AuditLog {
    return new AuditLog(this.#database, this.#actor);
  }
}
