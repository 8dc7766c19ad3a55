import { z } from "zod";
import { ADMINS, defineOperation } from "../../../engine/pipeline/operation.ts";
import { say } from "../../../kernel/sentence.ts";
import { stepOfPass } from "../full-pass.ts";
import { AuditLog } from "../store/audit-log.ts";

/** One step of a check of the whole log. Its caller sends `go_on` until it is `finished`. */
export const checkLog = defineOperation({
  name: "audit.check",
  who: [...ADMINS, "auditor"],
  whyNot: say`Only an auditor or an admin of this group may verify its log.`,
  route: "POST /audit/check",
  input: { go_on: z.boolean().default(false) },
  async run({ go_on }, { database, scope, now, note }) {
    const log = new AuditLog(scope);
    const state = await log.state();
    const step = await stepOfPass(log, state, { database, now, restart: !go_on });
    const { firstBadSeq, checkedThrough, isOver } = step;
    const progress = isOver ? "full pass finished" : "full pass under way";
    note({ detail: firstBadSeq === null ? progress : "chain broken" });
    const result = {
      finished: isOver,
      checked_through: checkedThrough,
      records: Math.max(state.length, checkedThrough),
      first_bad_seq: firstBadSeq,
      checked_at: now,
    };
    return { result, changes: step.changes };
  },
});
