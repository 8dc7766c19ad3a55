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
  const property = program
    .command("property")
    .description("Manage a group's hotels, with their settings and credit limits.");
  const adding = groupCommand(
    property,
    "add <id>",
    "Add a hotel. It prints the limits, whose defaults suit the hotel's currency.",
  )
    .requiredOption("--name <name>", "the hotel's name")
    .requiredOption("--time-zone <zone>", "the hotel's time zone, such as Europe/Lisbon")
    .requiredOption("--currency <code>", "the hotel's currency, such as EUR; it cannot be changed later");
  withSettings(adding).action(action(add));
  groupCommand(property, "list", "List the hotels.").action(action(list));
  const updating = groupCommand(
    property,
    "update <id>",
    "Change a hotel. Amounts are in the hotel's currency.",
  )
    .option("--name <name>", "the hotel's name")
    .option("--time-zone <zone>", "the hotel's time zone, such as Europe/Lisbon");
  withSettings(updating).action(action(update));
  groupCommand(
    property,
    "remove <id>",
    "Remove a hotel. This is refused while anything uses the hotel.",
  ).action(action(remove));
}

function withSettings(command: Command): Command {
  return command
    .option("--rooms <n>", "how many rooms it has", wholeNumber)
    .option("--city <city>", "the city that it is in")
    .option("--address <address>", "its street address")
    .option("--phone <number>", "the number that guests call")
    .option("--email <address>", "the address that guests write to")
    .option("--booking-url <url>", "its own booking site")
    .option("--desk-sees-notes <on|off>", "show the front desk the notes on bookings; off at first", onOrOff)
    .option("--fee-limit <amount>", 'the most in service fees on a booking, or "default"', limit)
    .option("--day-cutoff <hh:mm>", "when its business day ends; 04:00 at first")
    .option(
      "--desk-booking-limit <amount>",
      'the most credit that the desk may grant on a booking, or "default"',
      limit,
    )
    .option(
      "--desk-daily-limit <amount>",
      'the most credit that one desk clerk may grant in a day, or "default"',
      limit,
    )
    .option(
      "--manager-booking-limit <amount>",
      'the most credit that a manager may grant on a booking, or "default"',
      limit,
    )
    .option(
      "--manager-daily-limit <amount>",
      'the most credit that one manager may grant in a day, or "default"',
      limit,
    )
    .option("--console-only-approvals <on|off>", "refuse approvals made through an assistant", onOrOff)
    .option(
      "--pay-on-arrival <on|off>",
      "let a booking be confirmed before it is paid; off at first",
      onOrOff,
    )
    .option(
      "--point-value <amount>",
      "what a loyalty point takes off a price; about a US cent at first, and 0 accepts no points",
      amount,
    )
    .option(
      "--vat-percent <rate>",
      'the VAT rate for a point-of-sale check that gives no tax, or "default" for none',
      limit,
    )
    .option("--journal-cap <amount>", 'the largest journal that can be proposed, or "default"', limit)
    .option(
      "--settlement-lag-days <n>",
      "how many days a card payment may take to settle; 3 at first",
      wholeNumber,
    );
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
