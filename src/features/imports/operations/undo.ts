import { z } from "zod";
import { allOf, type Feature } from "../../../engine/feature.ts";
import { kindNamed } from "../../../engine/importing/define.ts";
import type { Kind } from "../../../engine/importing/kind.ts";
import { changedAgain, type Dependent } from "../../../engine/importing/store/steps.ts";
import {
  ADMINS,
  defineOperation,
  type OperationContext,
  perform,
  type Requester,
} from "../../../engine/pipeline/operation.ts";
import { conflict, notFound, type Refusal } from "../../../kernel/refusal.ts";
import { dependentsOfHotels, dropFeedsOfNoHotel } from "../history/store/hotels.ts";
import { ImportHistory, type PastImport, UNDO_DAYS } from "../history/store/imports.ts";

export interface ImportSummary extends Pick<PastImport, "kind" | "created" | "updated" | "state"> {
  readonly import_id: string;
  readonly properties: readonly string[];
  readonly started_at: string;
}

const MAX_LISTED = 50;
const HOTELS = "properties";
const OBSTACLES = {
  erasure: "a guest has been erased since, and with them all that was kept for undoing it",
  side_effects: "it changed stays that were booked here, or tied them to the PMS's",
};

export const listImports = defineOperation({
  name: "import.list",
  who: ADMINS,
  route: "GET /imports",
  input: {},
  async run(_, { database, now }) {
    return {
      result: { imports: (await new ImportHistory(database).latest(now, MAX_LISTED)).map(summaryOf) },
    };
  },
});

/** Says what an undo would take back, or refuses as the undo would. */
export const checkUndo = defineOperation({
  name: "import.check_undo",
  who: ADMINS,
  input: { import_id: z.string().max(64) },
  run: async ({ import_id }, context) => ({
    result: summaryOf((await undoable(import_id, true, context)).past),
  }),
});

/** Takes back one step. The first round checks them all, and gives the feed its earlier date. */
const undoRound = defineOperation({
  name: "import.undo",
  who: ADMINS,
  isBulky: true,
  input: { import_id: z.string().max(64), round: z.number() },
  async run({ import_id, round }, context) {
    const { database, note } = context;
    const history = new ImportHistory(database);
    const { past, kind, dependents } = await undoable(import_id, round === 0, context);
    const [step, next] = await history.steps(past, 2);
    const state = next ? "undoing" : "undone";
    note({ detail: `${kind.name}: ${state}`, ...(!next && { count: past.created + past.updated }) });
    const changes = [
      ...history.advance(past, kind, state),
      ...(past.state === "finished" ? history.restoreDates(past) : []),
      ...(step ? history.undoStep(past, kind, step, dependents) : []),
      ...(kind.name === HOTELS ? [dropFeedsOfNoHotel(database)] : []),
    ];
    return {
      result: summaryOf({ ...past, state }),
      changes,
      changesAccess: kind.changesAccess !== undefined,
    };
  },
});

/** A large import goes in many commits, as it came. An undo that was cut off completes when it is run again. */
export async function undoImport(requester: Requester, importId: string): Promise<ImportSummary> {
  for (let round = 0; ; round += 1) {
    const summary = await perform(requester, undoRound, { import_id: importId, round });
    if (summary.state === "undone") return summary;
  }
}

async function undoable(
  importId: string,
  checksRecords: boolean,
  { services, database, now, note }: OperationContext,
): Promise<{ past: PastImport; kind: Kind; dependents: Dependent[] }> {
  const history = new ImportHistory(database);
  const past = await history.find(importId.trim().toUpperCase(), now);
  if (past === undefined) throw notFound`This group has no such import from the last ${UNDO_DAYS} days.`;
  note({ target: past.importId });
  if (past.state === "undone") throw conflict`${past.importId} has been undone already.`;
  const refusal = (reason: string): Refusal =>
    past.state === "undoing"
      ? conflict`${past.importId} is partly undone. The rest cannot be, because ${reason}.`
      : conflict`${past.importId} cannot be undone, because ${reason}.`;
  if (past.obstacle) throw refusal(OBSTACLES[past.obstacle]);

  const kind = kindNamed(services.features, past.kind);
  const laterId = await history.laterThan(past, kind);
  if (laterId) throw refusal(`it is not the last import of its feed. Undo ${laterId} first`);
  const dependents = dependentsOf(kind, services.features);
  if (!checksRecords) return { past, kind, dependents };

  if (await history.isKeptElsewhere(past.hotels, kind)) throw refusal("a PMS connection keeps this feed");
  for (const dependent of dependents) {
    const key = await history.restingOn(past, kind, dependent);
    // The key of what a group shares can be a guest's email.
    if (key) throw refusal(`${dependent.reason}${"property" in kind.columns ? ` (${key.join(", ")})` : ""}`);
  }
  return { past, kind, dependents };
}

function dependentsOf(kind: Kind, features: readonly Feature[]): Dependent[] {
  const ofHotels = kind.name === HOTELS ? dependentsOfHotels(allOf(features, "tables")) : [];
  return [...(kind.dependents ?? []), ...ofHotels, changedAgain(kind)];
}

function summaryOf({
  importId,
  kind,
  hotels,
  created,
  updated,
  state,
  startedAt,
}: PastImport): ImportSummary {
  return { import_id: importId, kind, properties: hotels, created, updated, state, started_at: startedAt };
}
