// Options that several commands share, and parsers of their values. Ranges are the server's to check.
import { type Command, InvalidArgumentError, Option } from "commander";

export interface InGroup {
  readonly group: string;
}

export interface AtHotel extends InGroup {
  readonly property: string;
}

export interface ConnectOptions extends AtHotel {
  readonly credentials?: string;
}

export function groupOption(): Option {
  return new Option("--group <id>", "the hotel group").makeOptionMandatory();
}

/** Adds a command that acts within one group. */
export function groupCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).addOption(groupOption());
}

/** Adds the command that connects a hotel to an outside service. */
export function connectCommand(parent: Command, description: string): Command {
  return groupCommand(parent, "connect", description)
    .requiredOption("--property <id>", "the hotel")
    .option(
      "--credentials <file>",
      "a JSON file with the credentials; without it, a masked prompt asks for each",
    );
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

export function commaList(value: string): string[] {
  const entries = value.split(",").map((entry) => entry.trim());
  if (entries.includes("")) throw new InvalidArgumentError("Give names with commas between them.");
  return entries;
}

/** For an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function onOrOff(value: string): boolean {
  if (value !== "on" && value !== "off") throw new InvalidArgumentError("Give on or off.");
  return value === "on";
}

/** The API's fields are the options' names in snake case. The group goes in the path instead. */
export function bodyOf(options: object): Record<string, unknown> {
  const fields = Object.entries(options).filter(([name]) => name !== "group");
  return Object.fromEntries(fields.map(([name, value]) => [snakeCase(name), value]));
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
