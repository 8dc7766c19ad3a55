import { z } from "zod";
import {
  ADMINS,
  defineOperation,
  OPERATOR,
  perform,
  type Requester,
  requesterOf,
} from "../../../engine/pipeline/operation.ts";
import type { Services } from "../../../engine/services.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import { nameField, slugField } from "../../../kernel/fields.ts";
import { newSecret } from "../../../kernel/ids.ts";
import { conflict, denied } from "../../../kernel/refusal.ts";
import { addGroup, changeGroup, restoreUnderWay } from "../store/groups.ts";
import type { GroupSummary } from "../summaries.ts";

const DEFAULT_PUBLIC_DAILY_CAP = 5000;
const DEFAULT_PUBLIC_VISITOR_SHARE = 20;

export const newGroup = z.strictObject({ id: slugField, name: nameField });

export function summariseGroup(group: HotelGroup): GroupSummary {
  return {
    id: group.groupId,
    name: group.name,
    demo: group.isDemo,
    public_endpoint: group.publicEnabled,
    public_daily_cap: group.publicDailyCap,
    public_visitor_share: group.publicVisitorShare,
    second_approver: group.secondApprover,
  };
}

/** Only the demo's loader passes `demo`. */
export async function createGroup(
  services: Services,
  { id, name }: z.output<typeof newGroup>,
  { demo, sendKey }: { demo?: { guestEmail: string | null }; sendKey?: string | undefined } = {},
): Promise<GroupSummary> {
  return perform({ ...(await founderOf(services, { id, name }, demo)), sendKey }, recordGroup, { id, name });
}

/** The operator, in a group that may not be stored yet. */
export async function founderOf(
  services: Services,
  { id, name }: z.output<typeof newGroup>,
  demo?: { guestEmail: string | null },
): Promise<Requester> {
  if (services.settings.DEPLOYMENT === (demo ? "real" : "demo")) {
    throw denied`A deployment holds either the demo or real groups, and this one is ${services.settings.DEPLOYMENT}.`;
  }
  // Refused without a record, which would land in the middle of the chain that is being put back.
  if (await restoreUnderWay(services.database(id))) {
    throw conflict`The group ${id} is being restored. If that was cut off, run the restore again.`;
  }
  const group: HotelGroup = (await services.directory.group(id)) ?? {
    groupId: id,
    name,
    hashKey: newSecret(),
    accessVersion: 0,
    isDemo: demo !== undefined,
    publicEnabled: false,
    secondApprover: false,
    publicDailyCap: DEFAULT_PUBLIC_DAILY_CAP,
    publicVisitorShare: DEFAULT_PUBLIC_VISITOR_SHARE,
    demoGuestEmail: demo?.guestEmail ?? null,
    createdAt: new Date().toISOString(),
  };
  return requesterOf(services, group);
}

export const recordGroup = defineOperation({
  name: "group.create",
  who: OPERATOR,
  input: newGroup.shape,
  async run({ id }, { services, group, database }) {
    if (await services.directory.group(id)) throw conflict`The group ${id} already exists.`;
    return { result: summariseGroup(group), changes: addGroup(database, group) };
  },
});

export const updateGroup = defineOperation({
  name: "group.update",
  who: ADMINS,
  route: "PATCH /",
  input: {
    name: nameField.optional(),
    public_endpoint: z.boolean().optional(),
    public_daily_cap: z.number().int().min(1).max(100_000_000).optional(),
    public_visitor_share: z.number().int().min(1).max(100).optional(),
    second_approver: z.boolean().optional(),
  },
  async run(input, { services, database, note, ...requester }) {
    // Read again, so that a second attempt does not put back what another admin has just changed.
    const group = (await services.directory.group(database.groupId)) ?? requester.group;
    const settings = {
      name: input.name ?? group.name,
      publicEnabled: input.public_endpoint ?? group.publicEnabled,
      publicDailyCap: input.public_daily_cap ?? group.publicDailyCap,
      publicVisitorShare: input.public_visitor_share ?? group.publicVisitorShare,
      secondApprover: input.second_approver ?? group.secondApprover,
    };
    const changed =
      input.second_approver === undefined ? [] : `second approver ${onOrOff(input.second_approver)}`;
    note({ detail: [`public endpoint ${onOrOff(settings.publicEnabled)}`].concat(changed).join(", ") });
    const result = summariseGroup({ ...group, ...settings });
    return { result, changes: [changeGroup(database, settings)], changesAccess: true };
  },
});

function onOrOff(isOn: boolean): string {
  return isOn ? "on" : "off";
}
