import { and, eq, isNull, ne, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { lastSignIn } from "../../../engine/audit/archive/store.ts";
import type { CredentialRole } from "../../../kernel/roles.ts";
import { credentials, grants, people } from "../../access/schema.ts";
import { HotelReview } from "./controls.ts";

/** A role that a person holds, or a key or connection that still works. */
export interface Access {
  readonly personId: string;
  readonly role: CredentialRole;
  readonly kind: "grant" | "key" | "oauth";
  readonly credentialId: string | null;
  readonly lastUsedAt: string | null;
  /** What it is measured from: when a key was made, or when access fell idle. */
  readonly since: string;
}

/** Access that reaches some hotels or, with null, any. Lists are oldest first. */
export class AccessReview extends HotelReview {
  unusedSince(instant: string, maxRows: number): Promise<Access[]> {
    const idleSince = sql`coalesce(${credentials.lastUsedAt}, ${credentials.createdAt})`;
    return this.#upTo(
      instant,
      sql`${this.#staffGrants()} UNION ALL ${this.#credentials(idleSince)}`,
      maxRows,
    );
  }

  keysMadeBy(instant: string, maxRows: number): Promise<Access[]> {
    const keys = this.#credentials(credentials.createdAt, eq(credentials.kind, "key"));
    return this.#upTo(instant, keys, maxRows);
  }

  #upTo(instant: string, access: SQL, maxRows: number): Promise<Access[]> {
    return this.db.all(sql`
      SELECT * FROM (${access}) WHERE since <= ${instant}
      ORDER BY since, personId, role, credentialId LIMIT ${maxRows}`);
  }

  /** A sign-in proves a person and not a role, so it counts as a use of every role they hold. */
  #staffGrants(): SQL {
    const lastUse = sql`SELECT max(at) FROM (
      SELECT ${lastSignIn(this.groupId, people.subject)} AS at
      UNION ALL SELECT ${credentials.lastUsedAt} FROM ${credentials} INDEXED BY credentials_by_person
        WHERE ${this.#isUnderGrant()})`;
    const where = this.own(
      grants,
      ne(grants.role, "guest"),
      isNull(people.disabledAt),
      this.#reaches([grants.properties]),
    );
    return sql`
      SELECT personId, role, 'grant' AS kind, NULL AS credentialId, lastUsedAt,
        coalesce(lastUsedAt, createdAt) AS since
      FROM (
        SELECT ${grants.personId} AS personId, ${grants.role} AS role, ${people.createdAt} AS createdAt,
          (${lastUse}) AS lastUsedAt
        FROM ${grants} JOIN ${people} ON ${people.groupId} = ${this.groupId} AND ${people.personId} = ${grants.personId}
        WHERE ${where})`;
  }

  /** Guests' own connections are left out: there is one for each stay, and nobody reviews them. */
  #credentials(since: SQLWrapper, which?: SQL): SQL {
    const { kind, role, expiresAt, stayPropertyId } = credentials;
    const stayHotel = sql`iif(${stayPropertyId} IS NULL, NULL, json_array(${stayPropertyId}))`;
    const where = this.own(
      credentials,
      isNull(credentials.revokedAt),
      sql`(${expiresAt} IS NULL OR ${expiresAt} > ${this.now})`,
      sql`(${kind} = 'key' OR ${role} != 'guest')`,
      this.#reaches([credentials.properties, grants.properties, stayHotel]),
      which,
    );
    return sql`
      SELECT ${credentials.personId} AS personId, ${role} AS role, ${kind} AS kind,
        ${credentials.credentialId} AS credentialId, ${credentials.lastUsedAt} AS lastUsedAt, ${since} AS since
      FROM ${credentials} LEFT JOIN ${grants} ON ${this.#isUnderGrant()} WHERE ${where}`;
  }

  #isUnderGrant(): SQL | undefined {
    return and(
      eq(credentials.groupId, grants.groupId),
      eq(credentials.personId, grants.personId),
      eq(credentials.role, grants.role),
    );
  }

  /** One of the hotels under review is in all of these JSON lists. A null list is every hotel. */
  #reaches(lists: readonly SQLWrapper[]): SQL | undefined {
    if (this.hotels === null) return undefined;
    const inEach = lists.map(
      (list) => sql`(${list} IS NULL OR hotel.value IN (SELECT value FROM json_each(${list})))`,
    );
    return sql`EXISTS (SELECT 1 FROM json_each(${JSON.stringify(this.hotels)}) AS hotel WHERE ${and(...inEach)})`;
  }
}
