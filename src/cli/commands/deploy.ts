import { type Command, Option } from "commander";
import { action } from "../command.ts";
import type { DeployOptions } from "../deploy/deploy.ts";
import { collect } from "../options.ts";

export function addDeployCommand(program: Command): void {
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
    .option("--dry-run", "check the settings and build, with no account")
    .option("--rotate-operator-key", "replace the operator key")
    .option("--rotate-signing-key", "replace the key that signs audit checkpoints")
    .action(
      action<DeployOptions>(async (invocation) => (await import("../deploy/deploy.ts")).deploy(invocation)),
    );
}
