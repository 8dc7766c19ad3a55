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
    .description(
      "Run a server on this machine. It indexes the policies, migrates the database, loads the demo and " +
        "prints a connect line for each role. It needs no Cloudflare account.",
    )
    .option("--port <n>", "the port on 127.0.0.1; 0 picks a free one", portNumber, 8787)
    .option(
      "--policy <dir>",
      "the policy folder (default: ./policy, or the packaged folder if there is none)",
    )
    .option("--no-demo", "do not load the demo hotels; a demo that an earlier start loaded stays")
    .option(
      "--var <name=value>",
      "a setting for this run, other than BASE_URL, which follows the port; may be repeated",
      collect,
    )
    .option("--rotate-operator-key", "replace the operator key, which is otherwise kept")
    .option("--rotate-signing-key", "replace the key that signs audit checkpoints, which is otherwise kept")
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
    .description(
      "Deploy to your Cloudflare account, or update a deployment. With --url it serves at your own " +
        "domain, which must be on the same account. Otherwise it gets a workers.dev address.",
    )
    .option("--name <name>", "the name of the Worker and of its database", "hotel-tools-mcp")
    .option("--group <id>", "a hotel group to make, if it is missing; it goes with --admin")
    .option("--group-name <name>", "the name of that group")
    .option("--admin <email>", "that group's first admin, who gets an invitation")
    .option(
      "--demo",
      "serve the demo hotels in place of real groups, with a public read-only endpoint and one-click " +
        "staff sign-in, and with no imports and no admin",
    )
    .option("--policy <dir>", "the policy folder, whose indexes each run replaces (default: ./policy)")
    .option(
      "--var <name=value>",
      "a setting, which later runs keep; an empty value restores the default; may be repeated",
      collect,
    )
    .addOption(
      new Option(
        "--jurisdiction <place>",
        "where a new database, KV namespace and bucket keep their data; Durable Objects are not pinned",
      ).choices(["eu", "us"]),
    )
    .option(
      "--take-hostname <host>",
      "let --url or PUBLIC_URL overwrite this hostname's DNS record; may be repeated",
      collect,
    )
    .option("--dry-run", "check the settings and build, with no account")
    .option("--rotate-operator-key", "replace the operator key, which is otherwise kept")
    .option("--rotate-signing-key", "replace the key that signs audit checkpoints, which is otherwise kept")
    .action(
      action<DeployOptions>(async (invocation) => (await import("../deploy/deploy.ts")).deploy(invocation)),
    );
  program
    .command("smoke")
    .description(
      "Try allowed and refused calls against a running server. It changes no hotel data, and exits with " +
        "1 if a check fails.",
    )
    .option("--group <id>", "the hotel group (default: the first)")
    .action(
      action<{ group?: string }>(async (invocation) =>
        (await import("../diagnose/smoke.ts")).smoke(invocation),
      ),
    );
  program
    .command("doctor")
    .description(
      "Find out why an assistant cannot connect to --url. It needs no operator key, also tries a key in " +
        "HOTEL_MCP_API_KEY, and exits with 1 if a check fails.",
    )
    .action(action(async (invocation) => (await import("../diagnose/doctor.ts")).doctor(invocation)));
  program
    .command("stdio")
    .description(
      "Bridge a client that speaks only stdio to a server. It takes its key from HOTEL_MCP_API_KEY, and " +
        "needs no operator key.",
    )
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
