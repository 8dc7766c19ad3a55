import { randomBytes } from "node:crypto";
import { newSecret } from "../kernel/ids.ts";
import { BadSetting, readSettings, SETTING_NAMES } from "../kernel/settings.ts";
import { Failure, wrongUsage } from "./failure.ts";

export type Variables = Readonly<Record<string, string>>;

/** A `.dev.vars` file has no escapes, so a value needs a kind of quote that it does not contain. */
const QUOTES = ["'", "`"];

/** Reads `--var NAME=VALUE`. An empty value stands for the default. No message repeats a value. */
export function readAssignments(assignments: readonly string[]): Variables {
  return Object.fromEntries(assignments.map(parseAssignment));
}

export function requireValid(variables: Variables): void {
  try {
    readSettings(variables);
  } catch (error) {
    throw error instanceof BadSetting ? new Failure("invalid", error.message) : error;
  }
}

/** The settings of a server on this machine. */
export function localVariables(assignments: readonly string[]): Variables {
  const given = readAssignments(assignments);
  if ("BASE_URL" in given) throw badSetting("BASE_URL", "follows --port on a local server");
  requireValid(given);
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== ""));
}

function parseAssignment(assignment: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
  if (name === undefined || value === undefined) throw wrongUsage("Write --var as NAME=VALUE.");
  if (!SETTING_NAMES.includes(name)) {
    throw badSetting(name, `is unknown. The settings are ${SETTING_NAMES.join(", ")}`);
  }
  return [name, value];
}

export function toDevVars(variables: Variables): string {
  const lines = Object.entries(variables).map(([name, value]) => {
    const quote = QUOTES.find((mark) => !value.includes(mark));
    if (quote === undefined || /[\r\n]|\\$/.test(value)) {
      throw badSetting(name, "cannot hold a line break, a final backslash, or both ' and `");
    }
    return `${name}=${quote}${value}${quote}\n`;
  });
  return lines.join("");
}

function badSetting(name: string, problem: string): Failure {
  return new Failure("invalid", `Bad setting: ${name} ${problem}.`);
}

export function newOperatorKey(): string {
  return `hmcp_operator_${newSecret()}`;
}

export function newHexKey(): string {
  return randomBytes(32).toString("hex");
}
