import { z } from "zod";
import { defineOperation, OPERATOR } from "../../../engine/pipeline/operation.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { planSegment } from "../archiving/segment.ts";
import { stepOf } from "../archiving/step.ts";
import { AuditLog } from "../store/audit-log.ts";
import { signingKeyOf } from "./checkpoints.ts";

/** Archives one segment. Each step adds a record, so the caller sends `goal` back until it is reached. */
export const archiveLog = defineOperation({
  name: "audit.archive",
  who: OPERATOR,
  route: "POST /audit/archive",
  input: { keep: z.number().int().min(0), goal: z.number().int().min(0).optional() },
  async run({ keep, goal = Infinity }, context) {
    const { database, services, scope, now, note } = context;
    if (database.archive === undefined) {
      throw conflict`The server has no R2 bucket, so nothing was archived. Enable R2 in the Cloudflare account, and run "hotel-tools deploy" again.`;
    }
    const signingKey = signingKeyOf(services.settings);
    const log = new AuditLog(scope);
    const through = Math.max(0, Math.min(goal, (await log.length()) - keep));
    const plan = await planSegment(database, { through, now, signingKey });
    const step = await stepOf(plan, context);
    note(step?.facts ?? { detail: "nothing archived" });
    const result = {
      archived_through: plan.kind === "move" ? plan.end.seq : await log.archivedThrough(),
      goal: through,
      first_bad_seq: plan.kind === "broken" ? plan.faultSeq : null,
      // A break among the records that have already moved does not stop the later ones.
      known_bad_seq: (await log.state()).firstBadSeq,
    };
    return { result, changes: step?.changes };
  },
});
