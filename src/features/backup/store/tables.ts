// How a backup treats each table. A test fails for any table of the database that is not named here.
import { getTableConfig, type SQLiteColumn, type SQLiteTable } from "drizzle-orm/sqlite-core";
import { auditLog } from "../../../engine/audit/schema.ts";
import { hotelGroups, restores, retries } from "../../../engine/store/schema.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { credentials, grants, guestLinks, people } from "../../access/schema.ts";
import {
  identities,
  identityProviders,
  invitations,
  passkeys,
  signInFailures,
  signIns,
  spentChallenges,
} from "../../access/sign-in/schema.ts";
import { activities } from "../../activities/schema.ts";
import { bookings, bookingTerms, travelers } from "../../bookings/schema.ts";
import {
  accounts,
  adSpend,
  bankLines,
  budgets,
  invoices,
  posPayments,
  postings,
  roomStats,
  settlements,
} from "../../finance/schema.ts";
import { feeds, properties } from "../../hotels/schema.ts";
import { alerts, webhooks } from "../../notices/schema.ts";
import {
  auditBlocks,
  auditDays,
  auditProgress,
  chainChecks,
  checkpoints,
  checkpointUrls,
} from "../../oversight/schema.ts";
import { requests } from "../../requests/schema.ts";
import { allotments } from "../../reservations/import-kinds/allotments.ts";
import { coupons } from "../../reservations/import-kinds/coupons.ts";
import { journeys } from "../../reservations/import-kinds/journeys.ts";
import { members } from "../../reservations/import-kinds/members.ts";
import { weather } from "../../reservations/import-kinds/weather.ts";
import { payments, reservations } from "../../reservations/schema.ts";
import type { TableOutline } from "../protocol.ts";
import { backupChanges, backupRuns } from "../schema.ts";

export interface CopiedTable extends TableOutline {
  /** The column that a restore sets to its own time, in every row that is still live. */
  readonly revokedBy: string | undefined;
}

interface Care {
  readonly secret?: readonly SQLiteColumn[];
  readonly revokedBy?: SQLiteColumn;
}

export const COPIED: readonly CopiedTable[] = [
  copied(hotelGroups, { secret: [hotelGroups.hashKey] }),
  copied(people),
  copied(grants),
  copied(credentials, { secret: [credentials.secretHash], revokedBy: credentials.revokedAt }),
  copied(guestLinks, { secret: [guestLinks.secretHash], revokedBy: guestLinks.endedAt }),
  copied(identityProviders, { secret: [identityProviders.clientSecret] }),
  copied(identities),
  copied(webhooks, { secret: [webhooks.url] }),
  copied(properties),
  copied(bookings),
  copied(activities),
  ...[allotments, journeys, weather, coupons, members, reservations, travelers, payments].map((table) =>
    copied(table),
  ),
  ...[roomStats, postings, posPayments, settlements, bankLines, invoices, adSpend, budgets, accounts].map(
    (table) => copied(table),
  ),
  copied(feeds),
  copied(alerts),
  copied(requests),
  copied(retries),
  copied(chainChecks),
  copied(checkpoints),
  copied(checkpointUrls, { secret: [checkpointUrls.url] }),
];

export const NOT_COPIED: ReadonlyMap<SQLiteTable, string> = new Map<SQLiteTable, string>([
  [auditLog, "Carried as a chain of records, and appended through its triggers."],
  [auditBlocks, "Rebuilt as the restored log is checked."],
  [auditDays, "Rebuilt as the restored log is checked."],
  [auditProgress, "A restored log is indexed and verified afresh."],
  [bookingTerms, "Rebuilt by triggers as the bookings go in."],
  [signIns, "A restore signs everyone out."],
  [invitations, "Deleting an invitation is how it is revoked."],
  [passkeys, "One that was removed after the backup must not work again."],
  [spentChallenges, "They guard passkeys, which are left out."],
  [signInFailures, "A count that lasts an hour."],
  [backupRuns, "The backup's own working state."],
  [backupChanges, "The backup's own working state."],
  [restores, "The restore's own working state."],
]);

export function copiedTable(name: string): CopiedTable {
  const table = COPIED.find((candidate) => candidate.name === name);
  if (table === undefined) throw invalid`A backup of this release has no table ${name}.`;
  return table;
}

export function columnNames(table: SQLiteTable): string[] {
  return namesOf(getTableConfig(table).columns);
}

function copied(table: SQLiteTable, { secret = [], revokedBy }: Care = {}): CopiedTable {
  const { name, columns, primaryKeys } = getTableConfig(table);
  const key = primaryKeys[0]?.columns ?? columns.filter((column) => column.primary);
  return {
    name,
    columns: namesOf(columns),
    key: namesOf(key),
    secret: namesOf(secret),
    revokedBy: revokedBy?.name,
  };
}

function namesOf(columns: readonly SQLiteColumn[]): string[] {
  return columns.map((column) => column.name);
}

/** For names from the schema only, never from a request. */
export function quoted(names: readonly string[], prefix = ""): string {
  return names.map((name) => `${prefix}"${name}"`).join(", ");
}
