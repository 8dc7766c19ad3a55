import { z } from "zod";
import { type Administration, perform } from "../../../engine/pipeline/operation.ts";
import type { Services } from "../../../engine/services.ts";
import type { HotelGroup } from "../../../engine/store/directory.ts";
import { nameField, slugField } from "../../../kernel/fields.ts";
import { newSecret } from "../../../kernel/ids.ts";
import { conflict, denied } from "../../../kernel/refusal.ts";
import { validate } from "../../../kernel/validate.ts";
import { restoreUnderWay } from "../../backup/store/restoring.ts";
import { addGroup, changeGroup } from "../store/groups.ts";
import type { GroupSummary } from "../summaries.ts";

const DEFAULT_PUBLIC_DAILY_CAP = 5000;

const newGroup = z.strictObject({ id: slugField, name: nameField });

const groupChanges = z.strictObject({
  name: nameField.optional(),
  public_endpoint: z.boolean().optional(),
  public_daily_cap: z.number().int().min(1).max(100_000_000).optional(),
  second_approver: z.boolean().optional(),
});

export function summariseGroup(group: HotelGroup): GroupSummary {
  return {
    id: group.groupId,
    name: group.name,
    demo: group.isDemo,
    public_endpoint: group.publicEnabled,
    public_daily_cap: group.publicDailyCap,
    second_approver: group.secondApprover,
  };
}

export async function listGroups(services: Services): Promise<GroupSummary[]> {
  return (await services.directory.groups()).map(summariseGroup);
}

/** Only the demo's loader passes `demo`. */
export async function createGroup(
  services: Services,
  args: unknown,
  demo?: { guestEmail: string | null },
): Promise<GroupSummary> {
  const { id, name } = validate(newGroup, args);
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
    demoGuestEmail: demo?.guestEmail ?? null,
    createdAt: new Date().toISOString(),
  };
  return perform({ services, group, by: "operator" }, "group.create", args, async ({ database }) => {
    if (await services.directory.group(id)) throw conflict`The group ${id} already exists.`;
    return { result: summariseGroup(group), changes: addGroup(database, group) };
  });
}

export function updateGroup(admin: Administration, args: unknown): Promise<GroupSummary> {
  return perform(admin, "group.update", args, async ({ database, note }) => {
    const { group } = admin;
    const input = validate(groupChanges, args);
    const settings = {
      name: input.name ?? group.name,
      publicEnabled: input.public_endpoint ?? group.publicEnabled,
      publicDailyCap: input.public_daily_cap ?? group.publicDailyCap,
      secondApprover: input.second_approver ?? group.secondApprover,
    };
    const changed =
      input.second_approver === undefined ? [] : `second approver ${onOrOff(input.second_approver)}`;
    note({ detail: [`public endpoint ${onOrOff(settings.publicEnabled)}`].concat(changed).join(", ") });
    const result = summariseGroup({ ...group, ...settings });
    return { result, changes: [changeGroup(database, settings)], changesAccess: true };
  });
}

function onOrOff(isOn: boolean): string {
  return isOn ? "on" : "off";
}
