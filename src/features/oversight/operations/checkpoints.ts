import { z } from "zod";
import { type Signer, signerOf } from "../../../engine/audit/checkpoint.ts";
import { ADMINS, defineOperation } from "../../../engine/pipeline/operation.ts";
import { unavailable } from "../../../kernel/refusal.ts";
import type { Settings } from "../../../kernel/settings.ts";
import { checkAddress } from "../../notices/index.ts";
import { nextCheckpoint } from "../jobs/checkpoint.ts";
import {
  checkpointsAfter,
  dropCheckpointUrl,
  findCheckpointUrl,
  saveCheckpoint,
  saveCheckpointUrl,
} from "../store/checkpoints.ts";

const CHECKPOINTS_PER_PAGE = 2000;

/** A position in the log, as a query gives it. */
export const afterField = z.coerce.number().int().min(0).default(0);

export function currentSigner(settings: Settings): Signer {
  return signerOf(signingKeyOf(settings));
}

export const makeCheckpoint = defineOperation({
  name: "audit.checkpoint",
  who: ADMINS,
  route: "POST /checkpoints",
  status: 201,
  input: {},
  async run(_, { services, database, now, note }) {
    const checkpoint = await nextCheckpoint(database, signingKeyOf(services.settings), now);
    note({ detail: "signed", target: checkpoint.key_id });
    return { result: checkpoint, changes: saveCheckpoint(database, checkpoint) };
  },
});

export const listCheckpoints = defineOperation({
  name: "audit.checkpoints",
  who: ADMINS,
  route: "GET /checkpoints",
  input: { after: afterField },
  async run({ after }, { database }) {
    const checkpoints = await checkpointsAfter(database, after, CHECKPOINTS_PER_PAGE);
    return { result: { checkpoints, next_after: checkpoints[CHECKPOINTS_PER_PAGE - 1]?.size ?? null } };
  },
});

/** The rest of the address is its secret, and is never shown again. */
export const getCheckpointUrl = defineOperation({
  name: "checkpoint_url.show",
  who: ADMINS,
  route: "GET /checkpoint-url",
  input: {},
  async run(_, { database }) {
    const url = await findCheckpointUrl(database);
    return { result: { host: url === undefined ? null : new URL(url).host } };
  },
});

export const setCheckpointUrl = defineOperation({
  name: "checkpoint_url.set",
  who: ADMINS,
  route: "PUT /checkpoint-url",
  input: { url: z.string().trim().max(2000) },
  async run(input, { services, database }) {
    const url = checkAddress(input.url, services.settings);
    return { result: { host: new URL(url).host }, changes: [saveCheckpointUrl(database, url)] };
  },
});

export const removeCheckpointUrl = defineOperation({
  name: "checkpoint_url.remove",
  who: ADMINS,
  route: "DELETE /checkpoint-url",
  input: {},
  async run(_, { database }) {
    return {
      result: { host: null },
      changes: [dropCheckpointUrl(database)],
    };
  },
});

export function signingKeyOf({ AUDIT_SIGNING_KEY }: Settings): string {
  if (AUDIT_SIGNING_KEY !== undefined) return AUDIT_SIGNING_KEY;
  throw unavailable`The server has no signing key. Set one with "openssl rand -hex 32 | npx wrangler secret put AUDIT_SIGNING_KEY".`;
}
