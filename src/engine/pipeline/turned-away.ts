// A call that is turned away never reached what it asked for, and an auditor must still find it there.
import { Refusal } from "../../kernel/refusal.ts";
import type { RecordFacts } from "../audit/record.ts";
import { allOf } from "../feature.ts";
import type { Services } from "../services.ts";
import { wholeGroup } from "../store/scope.ts";
import type { Note } from "./recorded.ts";

type Planner<Work> = (note: Note) => Promise<Work>;

/** What lies outside a caller's scope is refused as not found, so that counts as turned away too. */
export function notingWhatWasRefused<Work>(
  services: Services,
  { groupId, args }: { groupId: string; args: unknown },
  plan: Planner<Work>,
): Planner<Work> {
  return async (note) => {
    const noted: RecordFacts = {};
    try {
      return await plan((facts) => note(Object.assign(noted, facts)));
    } catch (error) {
      const isTurnedAway = error instanceof Refusal && ["denied", "not_found"].includes(error.code);
      if (isTurnedAway && noted.booking === undefined && noted.bookings === undefined) {
        const scope = wholeGroup(services.database(groupId));
        for (const find of allOf(services.features, "refusedAbout")) note(await find(args, scope));
      }
      throw error;
    }
  };
}
