import { Failure, wrongUsage } from "./failure.ts";

/** Asks without showing what is typed. `otherWay` says how to give it where there is no terminal. */
export async function askHidden(message: string, otherWay: string): Promise<string> {
  if (!process.stdin.isTTY) throw wrongUsage(otherWay);
  const { isCancel, password } = await import("@clack/prompts");
  // Ctrl+D closes the prompt without an answer, which leaves nothing to wait for.
  const closed = new Promise<undefined>((resolve) => process.once("beforeExit", () => resolve(undefined)));
  const answer = await Promise.race([password({ message, output: process.stderr }), closed]);
  if (answer === undefined || isCancel(answer)) throw new Failure("invalid", "No answer was given.");
  return answer;
}
