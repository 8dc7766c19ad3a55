import { type Command, CommanderError } from "commander";
import { Refusal } from "../kernel/refusal.ts";
import { type AdminApi, localApi, remoteApi } from "./api.ts";
import { Failure, messageOf, systemCode, wrongUsage } from "./failure.ts";
import { printable, progress, toJson, write } from "./output.ts";
import { type StateFolder, stateFolder } from "./state.ts";

const EXIT_FAILED = 1;
const EXIT_WRONG_USAGE = 2;

interface SharedOptions {
  readonly state: string;
  readonly url?: string;
  readonly json?: boolean;
}

/** What a command is given. */
export interface Invocation<Options> {
  readonly args: readonly string[];
  readonly options: Options;
  readonly json: boolean;
  readonly state: StateFolder;
  readonly url: string | undefined;
  /** The server that `--state` or `--url` names. */
  api(): AdminApi;
}

/** What a command has to say, in both forms. */
export interface Outcome {
  readonly json: unknown;
  readonly text: string;
  /** A check that ran and did not pass, which exits with 1. */
  readonly failed?: boolean;
}

/** Makes a commander action. A handler that streams its own output returns null. */
export function action<Options = object>(
  handler: (invocation: Invocation<Options>) => Promise<Outcome | null>,
): (this: Command) => Promise<void> {
  return async function (this: Command): Promise<void> {
    const { state: folder, url, json = false } = this.optsWithGlobals<SharedOptions>();
    const state = stateFolder(folder);
    const api = (): AdminApi => (url === undefined ? localApi(state) : remoteApi(url));
    const outcome = await handler({
      args: this.args,
      options: this.opts() as Options,
      json,
      state,
      url,
      api,
    });
    if (outcome) await report(outcome, json);
  };
}

export async function report(outcome: Outcome, json: boolean): Promise<void> {
  if (outcome.failed) process.exitCode = EXIT_FAILED;
  await write(`${json ? toJson(outcome.json) : printable(outcome.text)}\n`);
}

/** Gives every command the same help, output and exit codes, then runs the one that was asked for. */
export async function runProgram(program: Command, register: (program: Command) => void): Promise<void> {
  const json = process.argv.includes("--json");
  let help = "";
  endQuietlyOnClosedPipe();
  program
    .configureHelp({ showGlobalOptions: true, subcommandDescription: firstSentence })
    .configureOutput({ outputError: () => {}, writeOut: (text) => (help += text) })
    .exitOverride();
  register(program);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) {
      return report({ json: { text: help.trimEnd() }, text: help.trimEnd() }, json);
    }
    const { code, message } = toFailure(error);
    process.exitCode = code === "usage" ? EXIT_WRONG_USAGE : EXIT_FAILED;
    progress(`hotel-tools: ${message}`);
    if (json) await write(`${toJson({ error: { code, message } })}\n`);
  }
}

/** A list of commands shows this much, and a command's own help shows all. */
function firstSentence(command: Command): string {
  return command.description().replace(/(?<=\.) .*/, "");
}

function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof Refusal) return new Failure(error.code, error.message);
  if (!(error instanceof CommanderError)) return new Failure(systemCode(error) ?? "error", messageOf(error));
  if (error.code === "commander.help") return wrongUsage("Name a command.");
  return wrongUsage(`${error.message.replace(/^error: /, "")}\nAdd --help to see the usage.`);
}

/** A reader such as `head` may leave early. That is its choice, and no fault of ours. */
function endQuietlyOnClosedPipe(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: Error) => {
    if (systemCode(error) === "EPIPE") process.exit();
    progress(`hotel-tools: Cannot write the output: ${error.message}`);
    process.exit(EXIT_FAILED);
  });
}
