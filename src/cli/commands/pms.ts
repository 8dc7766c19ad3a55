import { type Command, InvalidArgumentError } from "commander";
import type { PmsStatus, SyncOutcome } from "../../features/pms/status.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { Failure, wrongUsage } from "../failure.ts";
import {
  type AtHotel,
  bodyOf,
  type ConnectOptions,
  connectCommand,
  groupCommand,
  type InGroup,
  onOrOff,
} from "../options.ts";
import { progress, table } from "../output.ts";

type Settings = Readonly<Record<string, string>>;

interface Connecting extends ConnectOptions {
  readonly system: string;
  readonly setting?: Settings;
}

export function addPmsCommands(program: Command): void {
  const pms = program
    .command("pms")
    .description("Manage each hotel's connection to its property management system (PMS).");
  connectCommand(
    pms,
    "Try the credentials and connect a hotel. It prints the PMS's own name, time zone and currency " +
      "for the hotel. Connecting again replaces all of the earlier options.",
  )
    .requiredOption("--system <name>", "which PMS it is: apaleo, mews or opera")
    .requiredOption("--hotel-code <code>", "what the PMS calls the hotel")
    .option(
      "--base-url <url>",
      "the address of the PMS's API, for a sandbox or a vendor with no single address; only a local " +
        "server accepts a loopback address",
    )
    .option("--token-url <url>", "the address that issues the PMS's tokens, in the same cases as --base-url")
    .option("--posting <on|off>", "post what is granted to the folio; off unless asked for", onOrOff)
    .option("--setting <name=value>", "a setting of that system; may be repeated", addSetting)
    .action(action(connect));
  groupCommand(
    pms,
    "sync",
    "Read the PMS now, and wait until that has ended. If the sync failed at any hotel, it gives the " +
      "cause and exits with 1.",
  )
    .option("--property <id>", "sync only this hotel")
    .action(action(sync));
  groupCommand(
    pms,
    "status",
    "Show each hotel's state, last sync, backlog and last error. With --json it prints {hotels}.",
  ).action(action(status));
  groupCommand(pms, "disconnect", "Stop syncing and posting, and forget the credentials. The bookings stay.")
    .requiredOption("--property <id>", "the hotel")
    .action(action(disconnect));
}

function addSetting(assignment: string, earlier: Settings = {}): Settings {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(assignment) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return { ...earlier, [name]: value };
}

async function connect({ options, api }: Invocation<Connecting>): Promise<Outcome> {
  const { property, credentials: file, setting: settings, ...others } = options;
  const { PMS_SYSTEMS } = await import("../../connectors/pms/systems.ts");
  const { readCredentials } = await import("../credentials.ts");
  const system = PMS_SYSTEMS.find(({ id }) => id === options.system);
  if (system === undefined)
    throw wrongUsage(`--system must be one of ${PMS_SYSTEMS.map(({ id }) => id).join(", ")}.`);
  const hotel = await api().request<PmsStatus & { warning: string | null }>(
    "PUT",
    groupPath(options.group, "pms", property),
    { ...bodyOf(others), settings, credentials: await readCredentials(file, system.credentials) },
  );
  const lines = [
    `Connected ${property} to ${system.name}, which has it as ${hotel.name} (${hotel.time_zone}, ${hotel.currency}).`,
    hotel.warning,
    `Its stays are being loaded. Posting is ${hotel.posting ? "on" : "off"}.`,
    `Webhook address (optional): ${hotel.webhook_url}`,
    "The connectors have met only fakes, never a real PMS. Try posting on a test hotel first.",
  ];
  return { json: hotel, text: lines.filter(Boolean).join("\n") };
}

async function sync({ options, api }: Invocation<InGroup & Partial<AtHotel>>): Promise<Outcome> {
  const ask = (asked_at?: string): Promise<SyncOutcome> =>
    api().request("POST", groupPath(options.group, "pms", "sync"), { property: options.property, asked_at });
  let outcome = await ask();
  while (!outcome.ended) {
    progress("Still syncing…");
    outcome = await ask(outcome.asked_at);
  }
  const { hotels } = outcome;
  if (hotels.length === 0) throw new Failure("conflict", "It was disconnected before the sync had ended.");
  const causes = hotels.flatMap(({ property, last_error }) =>
    last_error ? `The sync of ${property} failed. ${last_error.message}` : [],
  );
  if (causes.length > 0) throw new Failure("unavailable", causes.join("\n"));
  return { json: { hotels }, text: describe(hotels) };
}

async function status({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  const reply = await api().request<{ hotels: PmsStatus[] }>("GET", groupPath(options.group, "pms"));
  return { json: reply, text: describe(reply.hotels) };
}

async function disconnect({ options: { group, property }, api }: Invocation<AtHotel>): Promise<Outcome> {
  const reply = await api().request("DELETE", groupPath(group, "pms", property));
  return { json: reply, text: `Disconnected ${property}. Its bookings stay as they were at the last sync.` };
}

function describe(hotels: readonly PmsStatus[]): string {
  const rows = hotels.map(({ property, system, hotel_code, state, posting, last_sync, backlog }) => ({
    hotel: property,
    system,
    code: hotel_code,
    state,
    posting,
    "last sync": last_sync,
    "to post": backlog.postings,
    "failed postings": backlog.failed_postings,
    "folios to read": backlog.folios,
  }));
  const problems = hotels.flatMap(({ property, last_error, unreadable }) => [
    last_error && `Last error of ${property}, at ${last_error.at}: ${last_error.message}`,
    unreadable.length > 0 && `Stays of ${property} that could not be read: ${unreadable.join(", ")}`,
  ]);
  return [table(rows, "No hotel of this group is connected to a PMS."), ...problems.filter(Boolean)].join(
    "\n",
  );
}
