import { Command, type Option } from "commander";
import { defineProgram } from "../../src/cli/program.ts";
import { table } from "./markdown.ts";

const INTRODUCTION = `# Command reference

<!-- Generated from the help texts in src/cli by "npm run generate". -->

This page is for the operator. It lists every command of \`hotel-tools\` with its options, as \`--help\` does.
[Using the command line](command-line.md) explains how to run them, their output and exit codes, and the local server.
`;

/** The page that explains the job which a command does. */
const GUIDES: Readonly<Record<string, string>> = {
  serve: "[The local server](command-line.md#the-local-server)",
  deploy: "[Deploying](../operating/deploying.md)",
  smoke: "[Checking a server](../operating/deploying.md#checking-a-server)",
  doctor: "[Checking a server](../operating/deploying.md#checking-a-server)",
  stdio: "[Connecting](../getting-started/connecting.md)",
  "group webhook": "[Webhook](deliveries.md#webhook)",
  "group oidc": "[Company accounts](../operating/sign-in.md#company-accounts)",
  property:
    "[Credits](requests.md#credits), [the front desk](../guides/front-desk.md) and [finance](../guides/finance.md)",
  "person invite": "[Signing in](../operating/sign-in.md)",
  pms: "[Connecting a PMS](../operating/pms.md)",
  payments: "[Payment by link](../operating/payments.md)",
  policy: "[Adding policies](../guides/adding-policies.md)",
  import:
    "[Use your own data](../getting-started/your-data.md), [Import formats](import-formats.md) and [Undoing an import](../guides/undoing-imports.md)",
  export: "[Use your own data](../getting-started/your-data.md)",
  erase: "[Erasure](../operating/erasure.md)",
  retention: "[Retention](../operating/erasure.md#retention)",
  audit: "[The audit log](../guides/audit.md)",
  "audit stream": "[Audit stream](../operating/audit-stream.md)",
  "audit archive": "[The audit archive](../operating/audit-archive.md)",
  backup: "[Backup and restore](../operating/backup.md)",
  restore: "[Restoring](../operating/backup.md#restoring)",
};

/** Examples of a pair, options, variables, fields and shapes of JSON, which a help text writes bare. */
const CODE = /"[^"=]+=[^"]+"|--[a-z][a-z-]*|\b\w+_\w+\b|\{[^}]+\}/g;

export function commandReference(): string {
  const program = new Command();
  defineProgram(program);
  return [
    INTRODUCTION,
    `${program.commands.map((command) => `[\`${command.name()}\`](#${command.name()})`).join(" · ")}\n`,
    "## Shared options\n\nThese may stand anywhere on the line.\n",
    optionTable(program),
    ...program.commands.flatMap((command) => describeCommand(command, command.name())),
  ].join("\n");
}

function describeCommand(command: Command, path: string): string[] {
  const guide = GUIDES[path] ? ` See ${GUIDES[path]}.` : "";
  const opening = [
    `${path.includes(" ") ? "###" : "##"} ${path}\n`,
    `${prose(command.description(), path)}${guide}\n`,
  ];
  if (command.commands.length > 0) {
    return [...opening, ...command.commands.flatMap((own) => describeCommand(own, `${path} ${own.name()}`))];
  }
  const options = command.options.length > 0 ? [optionTable(command)] : [];
  return [...opening, `\`\`\`text\nhotel-tools ${path}${usageOf(command)}\n\`\`\`\n`, ...options];
}

function usageOf({ registeredArguments, options }: Command): string {
  const words = [
    ...registeredArguments.map((own) => (own.required ? `<${own.name()}>` : `[${own.name()}]`)),
    ...options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags),
    ...(options.some(({ mandatory }) => !mandatory) ? ["[options]"] : []),
  ];
  return words.map((word) => ` ${word}`).join("");
}

function optionTable({ options }: Command): string {
  const rows = options.map((option) => [
    `\`${option.flags}\`${option.mandatory ? " (required)" : ""}`,
    meaningOf(option),
  ]);
  return table(["Option", "Meaning"], rows);
}

function meaningOf({ description, flags, argChoices, defaultValue }: Option): string {
  return [
    `${prose(description, flags)}.`,
    argChoices && `It is one of ${argChoices.map((choice) => `\`${choice}\``).join(", ")}.`,
    defaultValue !== undefined && `The default is \`${defaultValue}\`.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function prose(help: string, owner: string): string {
  if (help === "") throw new Error(`Give "${owner}" a help text.`);
  return help.replace(/^./, (first) => first.toUpperCase()).replace(CODE, "`$&`");
}
