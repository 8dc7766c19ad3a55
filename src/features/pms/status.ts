import { runName } from "../../engine/jobs/timetable.ts";
import type { Requester } from "../../engine/pipeline/operation.ts";
import type { Services } from "../../engine/services.ts";
import type { HotelGroup } from "../../engine/store/directory.ts";
import { SECOND_MS } from "../../kernel/dates.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { SYNC } from "./names.ts";
import { type Connection, Connections } from "./store/connections.ts";
import { PmsPostings } from "./store/postings.ts";
import { type Progress, progressOf } from "./sync/progress.ts";

/** A connection as its admin sees it. It holds no credential. */
export interface PmsStatus {
  readonly property: string;
  readonly system: string;
  readonly hotel_code: string;
  readonly base_url: string;
  readonly token_url: string | null;
  /** As the PMS has them. */
  readonly name: string;
  readonly time_zone: string;
  readonly currency: string;
  readonly posting: boolean;
  readonly settings: Readonly<Record<string, string>>;
  readonly state: "loading" | "live" | "failing" | "revoked";
  /** When the last pass that ended began. */
  readonly last_sync: string | null;
  /** How old our copy of a stay may be. It is earlier where a pass reads only some of them. */
  readonly bookings_as_of: string | null;
  readonly last_error: { readonly at: string; readonly message: string } | null;
  readonly backlog: { readonly postings: number; readonly failed_postings: number; readonly folios: number };
  /** The ids of the latest reservations that could not be stored. */
  readonly unreadable: readonly string[];
  readonly webhook_url: string;
}

export interface SyncOutcome {
  /** False if it is still going. Ask again with the same `asked_at`. */
  readonly ended: boolean;
  readonly asked_at: string;
  readonly hotels: readonly PmsStatus[];
}

type Place = Pick<Requester, "services" | "group">;

const WAIT = { atMostMs: 20 * SECOND_MS, betweenLooksMs: 200 };

export async function statusOf(connection: Connection, { services, group }: Place): Promise<PmsStatus> {
  const { propertyId, pmsHotel } = connection;
  const [progress, { queued, failed }] = await Promise.all([
    progressAt(connection, services),
    new PmsPostings(services.wholeGroup(group.groupId)).backlogAt(propertyId),
  ]);
  const { lastPass, lastError } = progress;
  const working = lastError ? "failing" : lastPass ? "live" : "loading";
  return {
    property: propertyId,
    system: connection.system,
    hotel_code: connection.hotelCode,
    base_url: connection.baseUrl,
    token_url: connection.tokenUrl,
    name: pmsHotel.name,
    time_zone: pmsHotel.timeZone,
    currency: pmsHotel.currency,
    posting: connection.isPosting,
    settings: connection.settings,
    state: connection.revokedAt === null ? working : "revoked",
    last_sync: lastPass?.startedAt ?? null,
    bookings_as_of: progress.staysAsOf,
    last_error: lastError && { at: lastError.at, message: lastError.message },
    backlog: { postings: queued, failed_postings: failed, folios: progress.foliosDue.length },
    unreadable: progress.unreadable,
    webhook_url: `${services.settings.BASE_URL}/hooks/pms/${group.groupId}/${propertyId}/${hookSecret(group, propertyId)}`,
  };
}

/** Waits a while for a pass that began after `askedAt` to end, or to fail. */
export async function awaitSync(
  place: Place,
  property: string | undefined,
  askedAt: string,
): Promise<SyncOutcome> {
  const { services, group } = place;
  const read = async (): Promise<Connection[]> =>
    (await new Connections(services.database(group.groupId)).all()).filter(
      ({ propertyId }) => (property ?? propertyId) === propertyId,
    );
  const hasEnded = ({ lastPass, lastError }: Progress): boolean =>
    (lastPass?.startedAt ?? "") >= askedAt ||
    (lastError !== null && !lastError.isPassing && lastError.at >= askedAt);

  const connections = await read();
  let ended = false;
  for (let waitedMs = 0; !ended && waitedMs < WAIT.atMostMs; waitedMs += WAIT.betweenLooksMs) {
    await scheduler.wait(WAIT.betweenLooksMs);
    ended = (await Promise.all(connections.map((connection) => progressAt(connection, services)))).every(
      hasEnded,
    );
  }
  return {
    ended,
    asked_at: askedAt,
    hotels: await Promise.all((await read()).map((connection) => statusOf(connection, place))),
  };
}

/** All that it opens is an earlier poll. */
export function hookSecret({ hashKey }: HotelGroup, propertyId: string): string {
  return keyedHash(hashKey, "pms hook", propertyId).slice(0, 40);
}

async function progressAt(connection: Connection, services: Services): Promise<Progress> {
  return progressOf(
    connection,
    await services.memory(connection.groupId, runName(SYNC, connection.propertyId)),
  );
}
