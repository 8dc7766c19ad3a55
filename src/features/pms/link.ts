import { ServiceFailure } from "../../connectors/failure.ts";
import { PmsFailure } from "../../connectors/pms/http.ts";
import type { Pms, PmsSystem } from "../../connectors/pms/pms.ts";
import { PMS_SYSTEMS } from "../../connectors/pms/systems.ts";
import { commitStep, type JobContext, type Step } from "../../engine/jobs/job.ts";
import { openSecret } from "../../engine/secrets.ts";
import { groupNamed } from "../../engine/services.ts";
import { invalid, notFound } from "../../kernel/refusal.ts";
import { hotelsOf, type Property } from "../hotels/index.ts";
import { type Connection, Connections } from "./store/connections.ts";

/** A hotel with its PMS, ready to be asked. */
export interface Link {
  readonly hotel: Property;
  readonly connection: Connection;
  readonly pms: Pms;
}

export function systemNamed(id: string): PmsSystem {
  const system = PMS_SYSTEMS.find((known) => known.id === id);
  if (system === undefined)
    throw invalid`system: choose from ${PMS_SYSTEMS.map((known) => known.id).join(", ")}.`;
  return system;
}

export async function openLink(connection: Connection, { services, database }: JobContext): Promise<Link> {
  const hotel = await hotelsOf(database).find(connection.propertyId);
  if (hotel === undefined) throw notFound`There is no hotel ${connection.propertyId} in this group.`;
  const credentials = JSON.parse(
    await openSecret(services.settings, database.groupId, connection.credentials),
  );
  const config = { ...connection, credentials, timeZone: hotel.timeZone, currency: hotel.currency };
  return { hotel, connection, pms: systemNamed(connection.system).open(config) };
}

/** Commits a step under this connection. It throws unless that went through, and the work is then done again. */
export async function commitLinked(
  name: string,
  { connection }: Link,
  step: Step,
  { services, database }: JobContext,
): Promise<void> {
  const changes = [new Connections(database).unchanged(connection), ...step.changes];
  const facts = { property: connection.propertyId, ...step.facts };
  const { outcome } = await commitStep(services, await groupNamed(services, database.groupId), name, {
    ...step,
    facts,
    changes,
  });
  if (outcome === "raced") throw new PmsFailure("busy", "Something else changed the same records just then.");
  if (outcome !== "committed") throw new ServiceFailure("It could not be recorded.");
}
