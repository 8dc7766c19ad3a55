// A command's file imports heavy modules inside its action, so that every other command starts fast.

import type { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addAuditCommands } from "./commands/audit.ts";
import { addBackupCommands } from "./commands/backup.ts";
import { addEraseCommand } from "./commands/erase.ts";
import { addExportCommand } from "./commands/export.ts";
import { addGroupCommands } from "./commands/group.ts";
import { addImportCommand } from "./commands/import.ts";
import { addKeyCommands } from "./commands/key.ts";
import { addPaymentsCommands } from "./commands/payments.ts";
import { addPersonCommands } from "./commands/person.ts";
import { addPmsCommands } from "./commands/pms.ts";
import { addPolicyCommands } from "./commands/policy.ts";
import { addPropertyCommands } from "./commands/property.ts";
import { addRetentionCommand } from "./commands/retention.ts";
import { addServerCommands } from "./commands/server.ts";
import { DEFAULT_STATE } from "./state.ts";

/** Every command and option. Their help texts are also the source of docs/reference/commands.md. */
export function defineProgram(program: Command): void {
  program
    .name("hotel-tools")
    .description(manifest.description)
    .option("--state <dir>", "the state folder of a local server", DEFAULT_STATE)
    .option("--url <url>", "a deployed server; its operator key goes in HOTEL_TOOLS_OPERATOR_KEY")
    .option("--json", "print one JSON value on stdout")
    .version(manifest.version);
  addServerCommands(program);
  addGroupCommands(program);
  addPropertyCommands(program);
  addPersonCommands(program);
  addKeyCommands(program);
  addPmsCommands(program);
  addPaymentsCommands(program);
  addPolicyCommands(program);
  addImportCommand(program);
  addExportCommand(program);
  addEraseCommand(program);
  addRetentionCommand(program);
  addAuditCommands(program);
  addBackupCommands(program);
}
