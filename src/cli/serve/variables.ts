import { BadSetting, readSettings, SETTING_NAMES } from "../../domain/settings.ts";
import { Failure, wrongUsage } from "../failure.ts";

export type Variables = Readonly<Record<string, string>>;

/** A `.dev.vars` file has no escapes, so a value needs a kind of quote that it does not contain. */
const QUOTES = ["'", "`"];

/** Reads `--var NAME=VALUE`. An empty value leaves the default. No message repeats a value. */
export function parseVariables(assignments: readonly string[]): Variables {
  const variables = Object.fromEntries(assignments.map(parseAssignment).filter(([, value]) => value !== ""));
  try {
    readSettings(variables);
  } catch (error) {
    throw error instanceof BadSetting ? new Failure("invalid", error.message) : error;
  }
  return variables;
}

function parseAssignment(assignment: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
  if (name === undefined || value === undefined) throw wrongUsage("Write --var as NAME=VALUE.");
  if (name === "BASE_URL") throw badSetting(name, "follows --port on a local server");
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
