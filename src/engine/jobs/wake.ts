// The hourly trigger. Each group's own alarm does the work, so this costs one query, and one subrequest a group.
import { SECOND_MS } from "../../kernel/dates.ts";
import type { Services } from "../services.ts";
import { loggable } from "../store/database.ts";

/** D1 answers one query at a time and turns away a long queue, so the groups take turns. */
const GROUPS_A_SECOND = 10;

interface Turn {
  readonly groupId: string;
  readonly afterMs: number;
}

/** Gives the groups that could not be reached in two tries. */
export async function wakeGroups(services: Pick<Services, "directory" | "hurry">): Promise<string[]> {
  async function unreached(turns: readonly Turn[]): Promise<Turn[]> {
    const missed: Turn[] = [];
    await Promise.all(
      turns.map(async (turn) => {
        try {
          await services.hurry(turn.groupId, undefined, turn.afterMs);
        } catch (error) {
          console.error({ event: "ledger_unreachable", group: turn.groupId, error: loggable(error) });
          missed.push(turn);
        }
      }),
    );
    return missed;
  }

  const turns = (await services.directory.groups()).map(({ groupId }, place) => ({
    groupId,
    afterMs: Math.floor(place / GROUPS_A_SECOND) * SECOND_MS,
  }));
  const missedOnce = await unreached(turns);
  return (await unreached(missedOnce)).map(({ groupId }) => groupId);
}
