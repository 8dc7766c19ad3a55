import { z } from "zod";
import { PmsFailure } from "../../connectors/pms/http.ts";
import type { PmsConfig, PmsHotel, PmsSystem } from "../../connectors/pms/pms.ts";
import {
  ADMINS,
  defineOperation,
  type OperationContext,
  perform,
  type Requester,
} from "../../engine/pipeline/operation.ts";
import { sealSecret } from "../../engine/secrets.ts";
import { connectionField } from "../../kernel/fields.ts";
import { newId } from "../../kernel/ids.ts";
import { conflict, denied, invalid, notFound, unavailable } from "../../kernel/refusal.ts";
import { hotelsOf } from "../hotels/index.ts";
import { checkAddress } from "../notices/index.ts";
import { systemNamed } from "./link.ts";
import { isSamePmsHotel } from "./rules.ts";
import { type PmsStatus, statusOf } from "./status.ts";
import { type Connection, Connections } from "./store/connections.ts";

const connecting = {
  property: z.string(),
  system: z.string(),
  hotel_code: z.string().trim().min(1).max(100),
  credentials: z.record(z.string(), connectionField),
  settings: z.record(z.string(), connectionField).default({}),
  base_url: connectionField.optional(),
  token_url: connectionField.optional(),
  posting: z.boolean().default(false),
};
type Connecting = z.output<z.ZodObject<typeof connecting>>;

const prepare = defineOperation({
  name: "pms.try",
  who: ADMINS,
  input: connecting,
  run: async (input, context) => ({
    result: { system: input.system, config: await configOf(input, context) },
  }),
});

const save = defineOperation({
  name: "pms.connect",
  who: ADMINS,
  input: { ...connecting, found: z.custom<PmsHotel>() },
  async run({ found, ...input }, context) {
    const { services, database, now, note } = context;
    const { credentials, timeZone, currency, ...config } = await configOf(input, context);
    if (found.currency !== currency) {
      throw conflict`The PMS keeps ${found.name} in ${found.currency}, and ${input.property} is in ${currency}. Amounts are never converted, so it was not connected.`;
    }
    const connection: Connection = {
      ...config,
      groupId: database.groupId,
      propertyId: input.property,
      connectionId: newId("PMS"),
      system: input.system,
      credentials: await sealSecret(services.settings, database.groupId, JSON.stringify(credentials)),
      isPosting: input.posting,
      pmsHotel: found,
      syncAskedAt: now,
      revokedAt: null,
    };
    const connections = new Connections(database);
    const others = await connections.all();
    const twin = others.find(
      (other) => other.propertyId !== input.property && isSamePmsHotel(other, connection),
    );
    if (twin) throw conflict`That hotel of the PMS is already connected, as ${twin.propertyId}.`;

    note({ detail: `${input.system}, posting ${input.posting ? "on" : "off"}` });
    const warning =
      found.timeZone === timeZone
        ? null
        : `The PMS has this hotel in ${found.timeZone}, and here it is in ${timeZone}. Dates are read in ${timeZone}.`;
    const before = others.find(({ propertyId }) => propertyId === input.property);
    return {
      result: { ...(await statusOf(connection, context)), warning },
      changes: [...connections.save(connection, before), connections.startSync(input.property)],
    };
  },
});

/** The credentials are tried between two operations, because a plan never calls outside. */
export async function connectPms(
  requester: Requester,
  args: object,
): Promise<PmsStatus & { warning: string | null }> {
  const { system, config } = await perform({ ...requester, sendKey: undefined }, prepare, args);
  const found = await systemNamed(system)
    .open(config)
    .hotel()
    .catch((error) => {
      if (!(error instanceof PmsFailure)) throw error;
      const isOutage = error.kind === "busy" || error.kind === "unknown";
      throw isOutage
        ? unavailable`It was not connected. ${error.message}`
        : invalid`It was not connected: check the credentials and the hotel's code. ${error.message}`;
    });
  return perform(requester, save, { ...args, found });
}

export const listPms = defineOperation({
  name: "pms.status",
  who: ADMINS,
  route: "GET /pms",
  input: {},
  async run(_, context) {
    const connections = await new Connections(context.database).all();
    return {
      result: { hotels: await Promise.all(connections.map((connection) => statusOf(connection, context))) },
    };
  },
});

export const setPosting = defineOperation({
  name: "pms.posting",
  who: ADMINS,
  route: "PATCH /pms/:property",
  input: { property: z.string(), posting: z.boolean() },
  async run({ property, posting }, context) {
    const connection = await findConnection(property, context);
    if (posting) requirePostingSettings(systemNamed(connection.system), connection.settings);
    context.note({ detail: `posting ${posting ? "on" : "off"}` });
    const changes = new Connections(context.database).change(connection, { isPosting: posting });
    return { result: await statusOf({ ...connection, isPosting: posting }, context), changes };
  },
});

/** Asks for a whole pass. `awaitSync` waits for it. */
export const askForSync = defineOperation({
  name: "pms.ask",
  who: ADMINS,
  input: { property: z.string().optional() },
  async run({ property }, context) {
    const connections = new Connections(context.database);
    const asked =
      property === undefined ? await connections.all() : [await findConnection(property, context)];
    if (asked.length === 0) throw notFound`No hotel of this group is connected to a PMS.`;
    // Whoever asks may have put the credentials right in the PMS.
    const changes = asked.flatMap((connection) => [
      ...connections.change(connection, { syncAskedAt: context.now, revokedAt: null }),
      connections.startSync(connection.propertyId),
    ]);
    return { result: { asked_at: context.now }, changes };
  },
});

export const disconnectPms = defineOperation({
  name: "pms.disconnect",
  who: ADMINS,
  route: "DELETE /pms/:property",
  input: { property: z.string() },
  async run({ property }, context) {
    const connection = await findConnection(property, context);
    return { result: { property }, changes: new Connections(context.database).remove(connection) };
  },
});

async function findConnection(property: string, { database, note }: OperationContext): Promise<Connection> {
  const connection = await new Connections(database).find(property);
  if (connection === undefined) throw notFound`No hotel ${property} of this group is connected to a PMS.`;
  note({ property });
  return connection;
}

async function configOf(
  input: Connecting,
  { services: { settings }, database, note }: OperationContext,
): Promise<PmsConfig> {
  if (settings.DEPLOYMENT === "demo") throw denied`A demo deployment connects to no PMS.`;
  const hotel = await hotelsOf(database).find(input.property);
  if (hotel === undefined) throw notFound`There is no hotel ${input.property} in this group.`;
  note({ property: hotel.propertyId });

  const system = systemNamed(input.system);
  const needed = Object.keys(system.credentials);
  const missing = needed.filter((name) => !(name in input.credentials));
  if (missing.length > 0) throw invalid`credentials: ${system.name} also needs ${missing.join(", ")}.`;
  const stray = Object.keys(input.settings).find((name) => !Object.hasOwn(system.settings, name));
  if (stray !== undefined)
    throw invalid`${system.name} has no setting ${stray}. Choose from: ${Object.keys(system.settings).join(", ")}.`;
  if (input.posting) requirePostingSettings(system, input.settings);
  const baseUrl = input.base_url ?? system.defaultBaseUrl;
  if (baseUrl === null) throw invalid`base_url: ${system.name} has an address for each customer. Give yours.`;

  return {
    hotelCode: input.hotel_code,
    credentials: Object.fromEntries(needed.map((name) => [name, input.credentials[name] ?? ""])),
    settings: input.settings,
    baseUrl: checkAddress(baseUrl, settings).replace(/\/+$/, ""),
    tokenUrl: input.token_url === undefined ? null : checkAddress(input.token_url, settings),
    timeZone: hotel.timeZone,
    currency: hotel.currency,
  };
}

function requirePostingSettings(system: PmsSystem, given: PmsConfig["settings"]): void {
  const missing = Object.entries(system.settings).flatMap(([name, { isNeededToPost }]) =>
    isNeededToPost && !(name in given) ? name : [],
  );
  if (missing.length > 0)
    throw invalid`To post to ${system.name}, connect with the setting ${missing.join(" and ")}.`;
}
