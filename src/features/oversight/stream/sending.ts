import { ServiceFailure } from "../../../connectors/failure.ts";
import { postJson } from "../../../connectors/webhook.ts";
import { signBatch } from "../../../engine/audit/batch.ts";
import { commitStep } from "../../../engine/jobs/job.ts";
import type { Routine } from "../../../engine/jobs/timetable.ts";
import type { EffectKind } from "../../../engine/outbox/effect.ts";
import { failureOf } from "../../../engine/outbox/outbox.ts";
import { openSecret } from "../../../engine/secrets.ts";
import { groupNamed } from "../../../engine/services.ts";
import { MINUTE_MS } from "../../../kernel/dates.ts";
import { Notices } from "../../notices/index.ts";
import { signingKeyOf } from "../operations/checkpoints.ts";
import { AuditLog } from "../store/audit-log.ts";
import { AuditStream, STREAMING } from "../store/stream.ts";
import { hasNews, nextRecords } from "./reading.ts";

const STUCK = { headline: "The audit stream has delivered nothing for a day", path: "/admin/settings" };

/** Looking once a minute spares every call the cost of queuing its own record. */
export const watchLog: Routine = {
  name: STREAMING,
  async run({ services, database, scope }) {
    const store = new AuditStream(database);
    const stream = await store.find();
    if (stream === undefined) return undefined;
    if (!(await store.queued()) && (await hasNews(new AuditLog(scope), stream))) {
      const step = { facts: { detail: "queued" }, changes: store.queue(stream) };
      await commitStep(services, await groupNamed(services, database.groupId), STREAMING, step);
    }
    return MINUTE_MS;
  },
};

export const sendBatch: EffectKind<object> = {
  name: STREAMING,
  describe: () => "The next batch of the audit stream",
  async deliver(_, context) {
    const { services, database, now } = context;
    const [{ settings }, { groupId }] = [services, database];
    const store = new AuditStream(database);
    const stream = await store.find();
    if (stream === undefined) return { facts: { detail: "dropped: no address" }, changes: [] };
    // A new stream need not wait for the hourly trigger to be watched.
    if (stream.sentAt === null) await services.hurry(groupId, watchLog.name);

    const { records, last, hasMore } = await nextRecords(context, stream);
    const { url, authorization } = stream;
    const headers: Record<string, string> = {};
    if (authorization) headers.Authorization = await openSecret(settings, groupId, authorization);
    await postJson(url, signBatch(signingKeyOf(settings), records), headers).catch(keepTrying);
    return {
      facts: { detail: "delivered", count: records.length },
      changes: [store.advance(last, now), ...(hasMore ? store.queue(stream) : [])],
    };
  },
  /** The outbox gives up after a day. The position stays, so `watchLog` queues the same records again. */
  async handOver(_, reason, { database, scope }) {
    const changes = [new AuditStream(database).noteFailure(reason), new Notices(scope).announce(STUCK)];
    return { facts: { detail: "given up" }, changes };
  },
};

/** No answer is final, not even 404: the effect would be queued again each minute, with two records each time. */
function keepTrying(error: unknown): never {
  const { message, waitMs } = failureOf(error);
  throw new ServiceFailure(message, { waitMs });
}
