// Reads what `audit verify` holds a log against. A file that gives nothing is an error, never a check skipped.
import { z } from "zod";
import { publicKeysInPem } from "../engine/audit/checkpoint.ts";
import type { Evidence } from "../engine/audit/log-verifier.ts";
import type { Receipt } from "../engine/audit/record.ts";
import { parseJson } from "../kernel/json.ts";
import { linesOf } from "./audit-file.ts";
import { Failure, unreadable } from "./failure.ts";

export interface EvidenceOptions {
  readonly checkpoint?: readonly string[];
  readonly publicKey?: readonly string[];
  readonly receipt?: readonly string[];
}

const keyHolder = z.object({ public_key: z.string() });
const receiptSchema = z.object({ seq: z.int().min(1), hash: z.string().regex(/^[0-9a-f]{64}$/) });
export const checkpointSchema = keyHolder.extend({
  v: z.int(),
  hotel_group_id: z.string(),
  size: z.int().min(0),
  head_hash: z.string(),
  at: z.string(),
  key_id: z.string(),
  signature: z.string(),
});
const listing = z.strictObject({ checkpoints: z.array(z.unknown()) });

export async function readEvidence(options: EvidenceOptions): Promise<Evidence> {
  return {
    checkpoints: await readEach(options.checkpoint, async (path) =>
      valuesIn(await textOf(path), checkpointSchema, `${path} does not hold checkpoints`),
    ),
    publicKeys: await readEach(options.publicKey, readPublicKeys),
    receipts: await readEach(options.receipt, readReceipts),
  };
}

async function readEach<Value>(
  sources: readonly string[] | undefined,
  read: (source: string) => Promise<Value[]>,
): Promise<Value[]> {
  return (await Promise.all((sources ?? []).map(read))).flat();
}

async function readPublicKeys(path: string): Promise<string[]> {
  const text = await textOf(path);
  const inPem = publicKeysInPem(text);
  if (inPem.length > 0) return inPem;
  return valuesIn(text, keyHolder, `${path} does not hold a public key`).map((holder) => holder.public_key);
}

async function readReceipts(source: string): Promise<Receipt[]> {
  const [, seq, hash] = /^(\d+):(.*)$/.exec(source) ?? [];
  const text = seq === undefined ? await textOf(source) : JSON.stringify({ seq: Number(seq), hash });
  return valuesIn(text, receiptSchema, `${source} is not a receipt: give SEQ:HASH, or a file of {seq, hash}`);
}

/** One JSON value, a list of them, or JSON Lines. */
function valuesIn<Value>(text: string, schema: z.ZodType<Value>, complaint: string): Value[] {
  const whole = parseJson(text);
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const values = listing.safeParse(whole).data?.checkpoints ?? [whole ?? lines.map(parseJson)].flat();
  const parsed = z.array(schema).min(1).safeParse(values);
  if (!parsed.success) throw new Failure("invalid", `${complaint}.`);
  return parsed.data;
}

export async function textOf(path: string): Promise<string> {
  let text = "";
  try {
    for await (const line of linesOf(path)) text += `${line}\n`;
  } catch (error) {
    throw unreadable(path, error);
  }
  return text;
}
