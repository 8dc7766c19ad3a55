// A command's file imports heavy modules inside its action, so that every other command starts fast.

import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { runProgram } from "./command.ts";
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

await runProgram(new Command("hotel-tools"), (program) => {
  program.description(manifest.description).version(manifest.version);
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
});
