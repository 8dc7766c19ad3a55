import type { Command } from "commander";
import { type Signer, toPem } from "../../engine/audit/checkpoint.ts";
import type { Verdict } from "../../engine/audit/log-verifier.ts";
import { type AdminApi, groupPath } from "../api.ts";
import type { EvidenceOptions } from "../audit-evidence.ts";
import { brokenAt } from "../broken-chain.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { Failure, messageOf } from "../failure.ts";
import { collect, groupCommand, type InGroup, wholeNumber } from "../options.ts";
import { progress, toJson, write } from "../output.ts";
import { addArchiveCommand } from "./audit-archive.ts";
import { addStreamCommands } from "./audit-stream.ts";

type Listed = "records" | "checkpoints";
type Pages = AsyncIterable<readonly object[]>;
type ListOptions = InGroup & { readonly after?: number };

interface Page {
  readonly records?: readonly { readonly seq: number }[];
  readonly checkpoints?: readonly object[];
  readonly next_after: number | null;
  readonly first_bad_seq?: number | null;
}

interface CheckStep {
  readonly finished: boolean;
  readonly checked_through: number;
  readonly records: number;
  readonly first_bad_seq: number | null;
  readonly checked_at: string;
}

export function addAuditCommands(program: Command): void {
  const audit = program.command("audit").description("Export, verify, stream and archive the audit log.");
  groupCommand(
    audit,
    "export",
    "Write a group's log to stdout as JSON Lines. With --json it prints {records}. It warns on stderr " +
      "if a check has found a break. If records are missing, it writes the rest and exits with 1.",
  )
    .option("--after <seq>", "start after this record, such as a checkpoint's size", wholeNumber)
    .action(action<ListOptions>((invocation) => list(invocation, "audit", "records")));
  groupCommand(
    audit,
    "check",
    "Verify a group's whole log on the server now. It exits with 1 if the log is broken. With --json " +
      "it prints {intact, records, first_bad_seq, checked_at}.",
  ).action(action(check));
  groupCommand(
    audit,
    "checkpoint",
    "Sign a group's log as it stands, and print the checkpoint as one line.",
  ).action(action(checkpoint));
  groupCommand(
    audit,
    "checkpoints",
    "Write a group's stored checkpoints to stdout as JSON Lines. With --json it prints {checkpoints}.",
  ).action(action<ListOptions>((invocation) => list(invocation, "checkpoints", "checkpoints")));
  audit
    .command("public-key")
    .description(
      "Print the public key that checks new checkpoints, as PEM. With --json it prints {key_id, " +
        "public_key}.",
    )
    .action(action(publicKey));
  audit
    .command("verify <file>")
    .description(
      "Check an exported log, with no server. It exits with 1 unless the log is intact. Each file may " +
        "hold many entries, and may have CRLF, a byte order mark or the UTF-16 that Windows PowerShell " +
        "writes.",
    )
    .option("--checkpoint <file>", "checkpoints that the log must match; may be repeated", collect)
    .option(
      "--public-key <file>",
      'the keys that may have signed the checkpoints, as PEM, as the JSON of "audit public-key" or as ' +
        "checkpoints that you already trust; may be repeated",
      collect,
    )
    .option(
      "--receipt <seq:hash|file>",
      "a receipt that the log must hold, or a JSON file of {seq, hash}; may be repeated",
      collect,
    )
    .action(action(verify));
  addStreamCommands(audit);
  addArchiveCommand(audit);
}

async function list(
  { options, json, api }: Invocation<ListOptions>,
  route: string,
  name: Listed,
): Promise<null> {
  const pages = pagesOf(api(), groupPath(options.group, route), name, options.after ?? 0);
  if (json) await writeAsOneValue(name, pages);
  else for await (const entries of pages) await write(entries.map((entry) => `${toJson(entry)}\n`).join(""));
  return null;
}

/** Each page's entries. A log with a gap is given to its end first, since the rest is evidence. */
async function* pagesOf(api: AdminApi, path: string, name: Listed, start: number): Pages {
  let after: number | null = start;
  let last = start;
  let firstGap: string | undefined;
  while (after !== null) {
    const page: Page = await api.request("GET", `${path}?after=${after}`);
    for (const { seq } of page.records ?? []) {
      if (seq > last + 1) firstGap ??= `between ${last} and ${seq}`;
      last = seq;
    }
    if (page[name]?.length) yield page[name];
    after = page.next_after;
    if (after === null && page.first_bad_seq) progress(`hotel-tools: ${brokenAt(page.first_bad_seq)}`);
  }
  if (firstGap) throw new Failure("conflict", `The log has no records ${firstGap}.`);
}

/** Streams `{name: [...]}`. A failure after the first page closes that same value with an `error`. */
async function writeAsOneValue(name: Listed, pages: Pages): Promise<void> {
  const opening = `{"${name}":[`;
  let hasBegun = false;
  try {
    for await (const entries of pages) {
      await write(`${hasBegun ? "," : opening}${entries.map(toJson).join(",")}`);
      hasBegun = true;
    }
    await write(`${hasBegun ? "" : opening}]}\n`);
  } catch (error) {
    if (!hasBegun) throw error;
    const message = `The export is incomplete. ${messageOf(error)}`;
    const code = error instanceof Failure && error.code === "conflict" ? error.code : "unavailable";
    process.exitCode = 1;
    progress(`hotel-tools: ${message}`);
    await write(`],"error":${toJson({ code, message })}}\n`);
  }
}

async function check({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  const next = (go_on: boolean): Promise<CheckStep> =>
    api().requestPatiently("POST", groupPath(options.group, "audit", "check"), { go_on });
  let step = await next(false);
  while (!step.finished) {
    progress(
      `Checked ${step.checked_through.toLocaleString("en")} of ${step.records.toLocaleString("en")} records.`,
    );
    step = await next(true);
  }
  const { records, first_bad_seq, checked_at } = step;
  const intact = first_bad_seq === null;
  const text = intact
    ? `Intact: no break in ${records.toLocaleString("en")} records, checked at ${checked_at}.`
    : brokenAt(first_bad_seq);
  return { json: { intact, records, first_bad_seq, checked_at }, text, failed: !intact };
}

async function checkpoint({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  const signed = await api().request("POST", groupPath(options.group, "checkpoints"));
  return { json: signed, text: toJson(signed) };
}

async function publicKey({ api }: Invocation<object>): Promise<Outcome> {
  const signer = await api().request<Signer>("GET", "/public-key");
  return { json: signer, text: toPem(signer.public_key) };
}

async function verify({ args: [file = ""], options }: Invocation<EvidenceOptions>): Promise<Outcome> {
  const { readEvidence } = await import("../audit-evidence.ts");
  const { verifyFile } = await import("../audit-file.ts");
  const verdict = await verifyFile(file, await readEvidence(options));
  const lines = verdict.intact ? describeIntact(verdict) : [`NOT INTACT: ${verdict.problem}.`];
  if (verdict.signer === "verified") lines.push("The signer is verified.");
  else if (options.checkpoint && options.publicKey) lines.push("The signer is unverified.");
  else lines.push("The signer is unverified: give both --checkpoint and --public-key.");
  return { json: verdict, text: lines.join("\n"), failed: !verdict.intact };
}

function describeIntact({ records, head, starts_after, signed_through }: Verdict): string[] {
  return [
    `Intact: ${records.toLocaleString("en")} records. The last has the hash ${head?.hash}.`,
    ...(starts_after > 0
      ? [`Records up to ${starts_after} are not in this file, and were not checked.`]
      : []),
    signed_through > 0
      ? `Checkpoints cover it up to record ${signed_through}.`
      : "No checkpoint covers it, so a cut tail or a full rewrite may not show.",
  ];
}
