import { type Command, InvalidArgumentError } from "commander";
import type { PropertySummary } from "../../features/hotels/summaries.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { bodyOf, groupCommand, type InGroup, onOrOff, wholeNumber } from "../options.ts";
import { type Cell, table } from "../output.ts";

/** Stands in for null, which commander would turn into an empty string. */
const DEFAULT_LIMIT = Symbol("default");
const AMOUNT = /^\d+(\.\d+)?$/;

export function addPropertyCommands(program: Command): void {
  const property = program.command("property").description("a group's hotels and their credit limits");
  const adding = groupCommand(property, "add <id>", "add a hotel")
    .requiredOption("--name <name>", "the hotel's name")
    .requiredOption("--time-zone <zone>", "such as Europe/Lisbon")
    .requiredOption("--currency <code>", "such as EUR; it cannot be changed later");
  withSettings(adding).action(action(add));
  groupCommand(property, "list", "list the hotels").action(action(list));
  const updating = groupCommand(property, "update <id>", "change a hotel")
    .option("--name <name>", "the hotel's name")
    .option("--time-zone <zone>", "such as Europe/Lisbon");
  withSettings(updating).action(action(update));
  groupCommand(property, "remove <id>", "remove a hotel that nothing uses").action(action(remove));
}

function withSettings(command: Command): Command {
  return command
    .option("--rooms <n>", "how many rooms it has", wholeNumber)
    .option("--city <city>", "where it is")
    .option("--address <address>", "its street address")
    .option("--phone <number>", "the number that guests call")
    .option("--email <address>", "the address that guests write to")
    .option("--booking-url <url>", "its own booking site")
    .option("--desk-sees-notes <on|off>", "show the front desk the notes on bookings", onOrOff)
    .option("--fee-limit <amount>", 'the most in service fees on a booking, or "default"', limit)
    .option("--day-cutoff <hh:mm>", "when its business day ends")
    .option("--desk-booking-limit <amount>", 'credits the desk may grant on a booking, or "default"', limit)
    .option("--desk-daily-limit <amount>", "and one desk clerk in a day", limit)
    .option("--manager-booking-limit <amount>", "credits a manager may grant on a booking", limit)
    .option("--manager-daily-limit <amount>", "and one manager in a day", limit)
    .option("--console-only-approvals <on|off>", "refuse approvals made through an assistant", onOrOff)
    .option("--pay-on-arrival <on|off>", "let a booking be confirmed before it is paid", onOrOff)
    .option("--point-value <amount>", "what a loyalty point takes off a price; 0 takes no points", amount)
    .option("--vat-percent <rate>", 'splits a POS check that gives no tax, or "default" for none', limit)
    .option("--journal-cap <amount>", 'the largest journal that can be proposed, or "default"', limit)
    .option("--settlement-lag-days <n>", "how long a card payment may take to settle", wholeNumber);
}

function limit(value: string): number | symbol {
  if (value === "default") return DEFAULT_LIMIT;
  if (AMOUNT.test(value)) return Number(value);
  throw new InvalidArgumentError('Give an amount such as 75.50, or "default".');
}

function amount(value: string): number {
  if (AMOUNT.test(value)) return Number(value);
  throw new InvalidArgumentError("Give an amount such as 0.01.");
}

function settingsOf(options: InGroup): Record<string, unknown> {
  const settings = Object.entries(bodyOf(options));
  return Object.fromEntries(settings.map(([name, value]) => [name, value === DEFAULT_LIMIT ? null : value]));
}

async function add({ args: [id], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const path = groupPath(options.group, "properties");
  const hotel = await api().request<PropertySummary>("POST", path, { id, ...settingsOf(options) });
  return { json: hotel, text: `Added the hotel ${id} to ${options.group}.\n${table([toRow(hotel)], "")}` };
}

async function list({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  const reply = await api().request<{ properties: PropertySummary[] }>(
    "GET",
    groupPath(options.group, "properties"),
  );
  return { json: reply, text: table(reply.properties.map(toRow), "This group has no hotels yet.") };
}

async function update({ args: [id = ""], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const settings = settingsOf(options);
  if (Object.keys(settings).length === 0) throw wrongUsage("Give at least one setting to change.");
  const hotel = await api().request<PropertySummary>(
    "PATCH",
    groupPath(options.group, "properties", id),
    settings,
  );
  return { json: hotel, text: table([toRow(hotel)], "") };
}

async function remove({ args: [id = ""], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const reply = await api().request<object>("DELETE", groupPath(options.group, "properties", id));
  return { json: reply, text: `Removed the hotel ${id} from ${options.group}.` };
}

function toRow(hotel: PropertySummary): Record<string, Cell> {
  return {
    id: hotel.id,
    name: hotel.name,
    zone: hotel.time_zone,
    currency: hotel.currency,
    rooms: hotel.rooms,
    cutoff: hotel.day_cutoff,
    "desk booking/day": `${hotel.desk_booking_limit}/${hotel.desk_daily_limit}`,
    "manager booking/day": `${hotel.manager_booking_limit}/${hotel.manager_daily_limit}`,
    "console only": hotel.console_only_approvals,
    "pay on arrival": hotel.pay_on_arrival,
    "point value": hotel.point_value,
    "journal cap": hotel.journal_cap,
  };
}
