import { PmsFailure } from "../../../connectors/pms/http.ts";
import { commitStep } from "../../../engine/jobs/job.ts";
import { type Routine, type RoutineContext, runName } from "../../../engine/jobs/timetable.ts";
import { type EffectKind, waitAfter } from "../../../engine/outbox/effect.ts";
import { failureOf } from "../../../engine/outbox/outbox.ts";
import { groupNamed, type Services } from "../../../engine/services.ts";
import { MINUTE_MS, SECOND_MS } from "../../../kernel/dates.ts";
import { hotelsOf } from "../../hotels/index.ts";
import { Notices } from "../../notices/index.ts";
import { openLink } from "../link.ts";
import { START_SYNC, SYNC } from "../names.ts";
import { type Connection, Connections } from "../store/connections.ts";
import { Pass } from "./pass.ts";
import { type Progress, progressOf } from "./progress.ts";

const POLL_MS = MINUTE_MS;
/** However many webhooks come. */
const LEAST_GAP_MS = 2 * SECOND_MS;

export const syncRoutine: Routine = {
  ...SYNC,
  async run(context) {
    if (context.subject !== "") return syncHotel(context);
    const { services, database } = context;
    for (const { propertyId } of await new Connections(database).all())
      await hurrySync(services, database.groupId, propertyId);
    return undefined;
  },
};

export const startSync: EffectKind<{ propertyId: string }> = {
  ...START_SYNC,
  describe: ({ propertyId }) => `The start of a sync at ${propertyId}`,
  async deliver({ payload: { propertyId } }, { services, database }) {
    await hurrySync(services, database.groupId, propertyId);
    return { facts: { detail: "started", property: propertyId }, changes: [] };
  },
};

export function hurrySync(services: Services, groupId: string, propertyId: string): Promise<void> {
  return services.hurry(groupId, runName(SYNC, propertyId));
}

async function syncHotel(context: RoutineContext): Promise<number | undefined> {
  const { subject: propertyId, memory, database } = context;
  const connection = await new Connections(database).find(propertyId);
  if (connection === undefined || connection.revokedAt !== null) return undefined;
  const progress = progressOf(connection, memory.read());
  const isAsked = (): boolean => (progress.lastPass?.startedAt ?? "") < connection.syncAskedAt;
  const waitMs = progress.restsUntil - Date.now();
  // Asking cuts a rest short once, and never one that the PMS asked for.
  const { lastError } = progress;
  const isFreshlyAsked = lastError
    ? !lastError.isPassing && lastError.at < connection.syncAskedAt
    : isAsked();
  if (waitMs > 0 && !isFreshlyAsked) return waitMs;

  try {
    const hasEnded = await new Pass(await openLink(connection, context), progress, context).goOn();
    if (!hasEnded) return 0;
    Object.assign(progress, {
      failures: 0,
      isAlerted: false,
      lastError: null,
      restsUntil: Date.now() + LEAST_GAP_MS,
    });
    return isAsked() ? 0 : POLL_MS - (Date.now() - Date.parse(context.now));
  } catch (error) {
    return await noteFailure(error, connection, progress, context);
  } finally {
    memory.write(progress);
  }
}

/** Gives the wait until the next try. */
async function noteFailure(
  error: unknown,
  connection: Connection,
  progress: Progress,
  context: RoutineContext,
): Promise<number | undefined> {
  const kind = error instanceof PmsFailure ? error.kind : "unknown";
  const { message, waitMs } = failureOf(error);
  progress.failures += 1;
  progress.lastError = {
    at: new Date().toISOString(),
    message,
    isPassing: kind === "busy" && progress.failures < 5,
  };
  progress.restsUntil = Date.now() + Math.max(waitMs, LEAST_GAP_MS);
  console.warn({
    event: "pms_sync_failed",
    group: connection.groupId,
    property: connection.propertyId,
    kind,
  });
  if (kind !== "unauthorized") return Math.max(waitMs, Math.min(waitAfter(progress.failures), POLL_MS));

  const { services, database, scope, now } = context;
  const { groupId, propertyId } = connection;
  const hotel = await hotelsOf(database).find(propertyId);
  const headline = `The PMS at ${hotel?.name ?? propertyId} has refused our credentials, so nothing is synced or posted`;
  await commitStep(services, await groupNamed(services, groupId), "alert.pms_revoked", {
    facts: { detail: "credentials refused", property: propertyId },
    changes: [
      ...new Connections(database).change(connection, { revokedAt: now }),
      ...(progress.isAlerted
        ? []
        : [new Notices(scope).announce({ headline, path: `/admin/hotels/${propertyId}` })]),
    ],
  });
  progress.isAlerted = true;
  return undefined;
}
