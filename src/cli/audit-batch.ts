import { z } from "zod";
import { isSigned } from "../engine/audit/checkpoint.ts";
import { ChainVerifier } from "../engine/audit/verifier.ts";
import { parseJson } from "../kernel/json.ts";
import { checkpointSchema } from "./audit-evidence.ts";

const record = z.looseObject({ seq: z.int().min(1), prev_hash: z.string() });
const batchSchema = z.object({
  v: z.literal(1),
  records: z.tuple([record], z.unknown()),
  checkpoint: checkpointSchema,
});

export type BatchVerdict =
  | Readonly<{ intact: true; group: string; first_seq: number; last_seq: number }>
  | Readonly<{ intact: false; problem: string }>;

/** Whether one of these keys signed every record in the body of one post. */
export function verifyBatch(body: string, publicKeys: readonly string[]): BatchVerdict {
  const batch = batchSchema.safeParse(parseJson(body)).data;
  if (batch === undefined) return { intact: false, problem: "it is not a batch of audit records" };
  const { records, checkpoint } = batch;
  if (!isSigned(checkpoint)) return { intact: false, problem: "its checkpoint has no valid signature" };
  if (!publicKeys.includes(checkpoint.public_key))
    return { intact: false, problem: `it was signed by ${checkpoint.key_id}, which is not a pinned key` };

  const [first] = records;
  const chain = new ChainVerifier({ seq: first.seq - 1, hash: first.prev_hash });
  for (const record of records) chain.add(record);
  const { fault, head } = chain;
  if (fault) return { intact: false, problem: `record ${fault.seq} ${fault.problem}` };
  if (head.hash !== checkpoint.head_hash)
    return { intact: false, problem: "its last record is not the one that was signed" };
  return { intact: true, group: checkpoint.hotel_group_id, first_seq: first.seq, last_seq: head.seq };
}
