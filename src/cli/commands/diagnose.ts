import type { Command } from "commander";
import { action } from "../command.ts";

export function addDiagnosingCommands(program: Command): void {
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
}
