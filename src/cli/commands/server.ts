import { type Command, InvalidArgumentError, Option } from "commander";
import { localApi, privateOrigin } from "../api.ts";
import { action, type Invocation } from "../command.ts";
import type { DeployOptions } from "../deploy/deploy.ts";
import { wrongUsage } from "../failure.ts";
import { collect, wholeNumber } from "../options.ts";
import type { ServeOptions } from "../serve/serve.ts";

const HIGHEST_PORT = 65_535;

/** The commands that run, deploy, try and bridge a server. */
export function addServerCommands(program: Command): void {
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
  program
    .command("deploy")
    .description("deploy to your Cloudflare account, or update a deployment; --url gives it your own domain")
    .option("--name <name>", "the Worker's name", "hotel-tools-mcp")
    .option("--group <id>", "a hotel group to make, if it is missing")
    .option("--group-name <name>", "its name")
    .option("--admin <email>", "its first admin, who gets an invitation")
    .option("--demo", "the demo hotels, with a public read-only endpoint, in place of real groups")
    .option("--policy <dir>", "the policy folder (default: ./policy)")
    .option("--var <name=value>", "a Worker setting, which later runs keep; may be repeated", collect)
    .addOption(new Option("--jurisdiction <place>", "where a new database must stay").choices(["eu", "us"]))
    .option("--take-hostname <host>", "replace what this hostname serves now; may be repeated", collect)
    .option("--dry-run", "check the settings and build, with no account")
    .option("--rotate-operator-key", "replace the operator key")
    .option("--rotate-signing-key", "replace the key that signs audit checkpoints")
    .action(
      action<DeployOptions>(async (invocation) => (await import("../deploy/deploy.ts")).deploy(invocation)),
    );
  program
    .command("smoke")
    .description("try allowed and refused calls against a running server; it changes no hotel data")
    .option("--group <id>", "the hotel group (default: the first)")
    .action(
      action<{ group?: string }>(async (invocation) =>
        (await import("../diagnose/smoke.ts")).smoke(invocation),
      ),
    );
  program
    .command("doctor")
    .description("find why a connector will not connect to --url; it also tries a key in HOTEL_MCP_API_KEY")
    .action(action(async (invocation) => (await import("../diagnose/doctor.ts")).doctor(invocation)));
  program
    .command("stdio")
    .description("bridge a stdio-only client to a server, with the key in HOTEL_MCP_API_KEY")
    .action(action(stdio));
}

function portNumber(value: string): number {
  const port = wholeNumber(value);
  if (port > HIGHEST_PORT) throw new InvalidArgumentError(`Give a port from 0 to ${HIGHEST_PORT}.`);
  return port;
}

async function stdio({ state, url }: Invocation<object>): Promise<null> {
  const key = process.env.HOTEL_MCP_API_KEY?.trim() ?? "";
  if (!/^[!-~]+$/.test(key)) throw wrongUsage("stdio needs a key in the variable HOTEL_MCP_API_KEY.");
  const remote = url === undefined ? undefined : privateOrigin(url);
  const { bridge } = await import("../stdio-bridge.ts");
  await bridge(() => ({ origin: remote ?? localApi(state).url, key }));
  return null;
}
