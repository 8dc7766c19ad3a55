import { type Command, InvalidArgumentError } from "commander";
import { action } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { collect, wholeNumber } from "../options.ts";
import type { ServeOptions } from "../serve/serve.ts";

const HIGHEST_PORT = 65_535;

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run a server on this machine")
    .option("--port <n>", "the port on 127.0.0.1; 0 picks a free one", portNumber, 8787)
    .option("--policy <dir>", "the policy folder (default: ./policy)")
    .option("--no-demo", "do not load the demo hotels")
    .option("--var <name=value>", "a Worker setting; may be repeated", collect)
    .option("--rotate-operator-key", "replace the operator key")
    .option("--rotate-signing-key", "replace the key that signs audit checkpoints")
    .action(
      action<ServeOptions>(async (invocation) => {
        if (invocation.url !== undefined) throw wrongUsage("serve runs here, so it takes no --url.");
        const { serve } = await import("../serve/serve.ts");
        await serve(invocation);
        return null;
      }),
    );
}

function portNumber(value: string): number {
  const port = wholeNumber(value);
  if (port > HIGHEST_PORT) throw new InvalidArgumentError(`Give a port from 0 to ${HIGHEST_PORT}.`);
  return port;
}
