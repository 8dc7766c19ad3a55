import { z } from "zod";
import { type Checkpoint, type Signer, signerOf } from "../../../engine/audit/checkpoint.ts";
import { type Administration, perform } from "../../../engine/pipeline/operation.ts";
import { unavailable } from "../../../kernel/refusal.ts";
import type { Settings } from "../../../kernel/settings.ts";
import { validate } from "../../../kernel/validate.ts";
import { checkAddress } from "../../notices/operations.ts";
import { nextCheckpoint, postCheckpoint } from "../jobs/checkpoint.ts";
import {
  checkpointsAfter,
  dropCheckpointUrl,
  findCheckpointUrl,
  saveCheckpoint,
  saveCheckpointUrl,
} from "../store/checkpoints.ts";

const CHECKPOINTS_PER_PAGE = 2000;

export interface CheckpointPage {
  readonly checkpoints: readonly Checkpoint[];
  readonly next_after: number | null;
}

/** The rest of the address is its secret, and is never shown again. */
export interface CheckpointDestination {
  readonly host: string | null;
}

const newUrl = z.strictObject({ url: z.string().trim().max(2000) });

export function currentSigner(settings: Settings): Signer {
  return signerOf(signingKeyOf(settings));
}

export async function makeCheckpoint(admin: Administration): Promise<Checkpoint> {
  const made = await perform(admin, "audit.checkpoint", {}, async ({ database, now, note }) => {
    const checkpoint = await nextCheckpoint(database, signingKeyOf(admin.services.settings), now);
    note({ detail: "signed", target: checkpoint.key_id });
    return { result: checkpoint, changes: saveCheckpoint(database, checkpoint) };
  });
  postCheckpoint(admin.services, made);
  return made;
}

export function listCheckpoints(admin: Administration, after: number): Promise<CheckpointPage> {
  return perform(admin, "audit.checkpoints", { after }, async ({ database }) => {
    const checkpoints = await checkpointsAfter(database, after, CHECKPOINTS_PER_PAGE);
    return { result: { checkpoints, next_after: checkpoints[CHECKPOINTS_PER_PAGE - 1]?.size ?? null } };
  });
}

export function getCheckpointUrl(admin: Administration): Promise<CheckpointDestination> {
  return perform(admin, "checkpoint_url.show", {}, async ({ database }) => {
    const url = await findCheckpointUrl(database);
    return { result: { host: url === undefined ? null : new URL(url).host } };
  });
}

export function setCheckpointUrl(admin: Administration, args: unknown): Promise<CheckpointDestination> {
  return perform(admin, "checkpoint_url.set", args, async ({ database }) => {
    const url = checkAddress(validate(newUrl, args).url, admin.services.settings);
    return { result: { host: new URL(url).host }, changes: [saveCheckpointUrl(database, url)] };
  });
}

export function removeCheckpointUrl(admin: Administration): Promise<CheckpointDestination> {
  return perform(admin, "checkpoint_url.remove", {}, async ({ database }) => ({
    result: { host: null },
    changes: [dropCheckpointUrl(database)],
  }));
}

function signingKeyOf({ AUDIT_SIGNING_KEY }: Settings): string {
  if (AUDIT_SIGNING_KEY !== undefined) return AUDIT_SIGNING_KEY;
  throw unavailable`The server has no signing key. Set one with "openssl rand -hex 32 | npx wrangler secret put AUDIT_SIGNING_KEY".`;
}
