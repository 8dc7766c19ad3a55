import { z } from "zod";
import { ADMINS, defineOperation } from "../../../engine/pipeline/operation.ts";
import { sealSecret } from "../../../engine/secrets.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { checkAddress } from "../../notices/index.ts";
import { AuditLog } from "../store/audit-log.ts";
import { AuditStream } from "../store/stream.ts";
import { receiptAt } from "../stream/reading.ts";
import { signingKeyOf } from "./checkpoints.ts";

/** The rest of the address and its authorization are secrets, and are never shown again. */
export interface StreamState {
  readonly host: string;
  /** The record after which the next batch starts. */
  readonly position: number;
  readonly waiting: number;
  readonly last_delivered_at: string | null;
  /** Why the last try failed, until one succeeds. */
  readonly failure: string | null;
  readonly next_try_at: string | null;
}

export const getStream = defineOperation({
  name: "audit_stream.show",
  who: ADMINS,
  route: "GET /audit-stream",
  input: {},
  async run(_, { services, database, scope }): Promise<{ result: { stream: StreamState | null } }> {
    const store = new AuditStream(database);
    const stream = await store.find();
    if (stream === undefined) return { result: { stream: null } };
    const [length, queued, tries] = await Promise.all([
      new AuditLog(scope).length(),
      store.queued(),
      services.tries(database.groupId),
    ]);
    const tried = queued && tries[queued.effectId];
    const state = {
      ...startingAt(stream.url, stream.sentSeq, length),
      last_delivered_at: stream.sentAt,
      failure: tried?.lastFailure ?? stream.failure,
      next_try_at: tried?.lastFailure ? new Date(tried.nextAt).toISOString() : null,
    };
    return { result: { stream: state } };
  },
});

export const setStream = defineOperation({
  name: "audit_stream.set",
  who: ADMINS,
  route: "PUT /audit-stream",
  input: {
    url: z.string().trim().max(2000),
    authorization: z
      .string()
      .trim()
      .max(4000)
      .regex(/^[ -~]+$/, "give one line of ASCII text, such as Bearer and a token")
      .optional(),
    after: z.int().min(0).optional(),
  },
  async run(input, { services: { settings }, database, scope }) {
    const url = checkAddress(input.url, settings);
    // Refuses now if no batch could be signed.
    signingKeyOf(settings);
    const [store, log] = [new AuditStream(database), new AuditLog(scope)];
    const [earlier, length] = await Promise.all([store.find(), log.length()]);
    const position =
      earlier && input.after === undefined
        ? { seq: earlier.sentSeq, hash: earlier.sentHash }
        : await receiptAt(log, input.after ?? 0);
    if (position === undefined) throw invalid`after: the log has no such record. Its last is ${length}.`;
    const authorization = input.authorization
      ? await sealSecret(settings, database.groupId, input.authorization)
      : null;
    return {
      result: { stream: startingAt(url, position.seq, length) },
      changes: store.start({ url, authorization }, position),
    };
  },
});

export const removeStream = defineOperation({
  name: "audit_stream.remove",
  who: ADMINS,
  route: "DELETE /audit-stream",
  input: {},
  run: async (_, { database }) => ({ result: { stream: null }, changes: new AuditStream(database).stop() }),
});

function startingAt(url: string, position: number, length: number): StreamState {
  const waiting = Math.max(length - position, 0);
  return {
    host: new URL(url).host,
    position,
    waiting,
    last_delivered_at: null,
    failure: null,
    next_try_at: null,
  };
}
