import { Effects } from "../../../engine/outbox/store.ts";
import { ADMINS, defineOperation, type OperationContext } from "../../../engine/pipeline/operation.ts";
import { Uptake } from "../../access/index.ts";
import { getWebhook, sendNotice } from "../../notices/index.ts";
import { listPms } from "../../pms/index.ts";
import { listPolicies } from "../../policies/index.ts";
import { checklistOf } from "../rules.ts";
import { Progress } from "../store.ts";

const MAX_DELIVERIES_READ = 200;

export const showChecklist = defineOperation({
  name: "setup.show",
  who: ADMINS,
  input: {},
  async run(_, context) {
    const uptake = new Uptake(context.database);
    const [{ result: library }, { result: pms }, { result: notices }, booked] = await Promise.all([
      listPolicies.run({}, context),
      listPms.run({}, context),
      getWebhook.run({}, context),
      new Progress(context.database).hotelsWithBookings(),
    ]);
    const [staffJoined, openInvitations, hasAssistantCalled, isNoticeStuck] = await Promise.all([
      uptake.staffJoined(),
      uptake.openInvitations(context.now),
      uptake.hasAssistantCalled(),
      hasStuckNotice(context),
    ]);
    const documents = [...library.policies, ...library.folder];
    const hotels = library.hotels.map(({ property, name }) => ({
      name,
      hasBookings: booked.includes(property),
      pms: pms.hotels.find((connection) => connection.property === property)?.state,
      hasPolicy: documents.some((document) => (document.property ?? property) === property),
    }));
    return {
      result: checklistOf({
        hotels,
        policyProblem: library.folder_problem,
        staffJoined,
        openInvitations,
        hasAssistantCalled,
        webhookHost: notices.webhook?.host,
        isNoticeStuck,
      }),
    };
  },
});

async function hasStuckNotice({ services, database }: OperationContext): Promise<boolean> {
  const [waiting, tries] = await Promise.all([
    new Effects(database).list(MAX_DELIVERIES_READ),
    services.tries(database.groupId),
  ]);
  return waiting.some(
    ({ effectId, kind, failure }) => kind === sendNotice.name && (failure ?? tries[effectId]?.lastFailure),
  );
}
