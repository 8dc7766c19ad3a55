import { z } from "zod";
import { allOf } from "../../../engine/feature.ts";
import { Effects, type StoredEffect } from "../../../engine/outbox/store.ts";
import { ADMINS, defineOperation, type OperationContext } from "../../../engine/pipeline/operation.ts";
import { conflict, notFound } from "../../../kernel/refusal.ts";

export interface Delivery {
  readonly id: string;
  readonly what: string;
  readonly queued_at: string;
  readonly status: "queued" | "failed";
  readonly last_failure: string | null;
  readonly next_try_at: string | null;
}

const MAX_LISTED = 200;

/** What has not reached the outside yet. */
export const listDeliveries = defineOperation({
  name: "delivery.list",
  who: ADMINS,
  route: "GET /deliveries",
  input: {},
  async run(_, { services, database }) {
    const [stored, tries] = await Promise.all([
      new Effects(database).list(MAX_LISTED),
      services.tries(database.groupId),
    ]);
    const kinds = allOf(services.features, "effects");
    const deliveries = stored.map(({ effectId, kind, payload, queuedAt, failure }): Delivery => {
      const tried = failure === null ? tries[effectId] : undefined;
      return {
        id: effectId,
        what: kinds.find(({ name }) => name === kind)?.describe(payload) ?? kind,
        queued_at: queuedAt,
        status: failure === null ? "queued" : "failed",
        last_failure: failure ?? tried?.lastFailure ?? null,
        next_try_at: tried ? new Date(tried.nextAt).toISOString() : null,
      };
    });
    return { result: { deliveries } };
  },
});

export const retryDelivery = defineOperation({
  name: "delivery.retry",
  who: ADMINS,
  route: "POST /deliveries/:delivery/retry",
  input: { delivery: z.string() },
  async run({ delivery: id }, context) {
    const effect = await findFailed(id, context);
    return { result: { id }, changes: new Effects(context.database).queueAgain(effect, context.now) };
  },
});

export const dismissDelivery = defineOperation({
  name: "delivery.dismiss",
  who: ADMINS,
  route: "DELETE /deliveries/:delivery",
  input: { delivery: z.string() },
  async run({ delivery: id }, context) {
    const effect = await findFailed(id, context);
    return { result: { id }, changes: new Effects(context.database).dismiss(effect) };
  },
});

async function findFailed(id: string, { database, note }: OperationContext): Promise<StoredEffect> {
  const effect = await new Effects(database).find(id);
  if (effect === undefined) throw notFound`There is no such delivery. It may have got through by now.`;
  note({ target: id });
  if (effect.failure === null) throw conflict`That delivery has not failed. It is still being tried.`;
  return effect;
}
