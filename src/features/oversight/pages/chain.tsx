import { Hono } from "hono";
import { Card, type Markup, Notice } from "../../../engine/pages/components.tsx";
import { csvDownload } from "../../../engine/pages/download.ts";
import { PostButton } from "../../../engine/pages/fields.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import { readForm, redirectSaying } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv } from "../../../engine/pages/session.ts";
import { staticFile } from "../../../engine/pages/static.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { checkLog } from "../operations/check.ts";
import type { Chain } from "../tools/chain-view.ts";
import goOnScript from "./go-on.browser.js";

export const GO_ON_SCRIPT = staticFile("go-on.js", goOnScript);

export const chainRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>().post("/verify", async (c) => {
  const { session } = c.var;
  const { fields } = await readForm(c);
  const step = await perform(session, checkLog, { go_on: fields.go_on === "true" });
  const { checked_through: checked, records } = step;
  const logPath = `${session.base}/audit/log`;
  if (step.first_bad_seq !== null) return c.redirect(logPath, 303);
  if (step.finished)
    return redirectSaying(c, logPath, `Checked all ${showCount(records)} records, and found no break.`);
  return page(
    c,
    {
      title: "Verifying the log",
      lead: "If you leave, the server finishes the check by itself.",
      scripts: [GO_ON_SCRIPT],
    },
    <Card>
      <p role="status">
        Checked {showCount(checked)} of {showCount(records)} records.
      </p>
      <progress value={checked} max={records} aria-label="Records checked" />
      <div id="go-on">
        <PostButton action={`${session.base}/audit/verify`} values={{ go_on: "true" }}>
          Go on
        </PostButton>
      </div>
    </Card>,
  );
});

export function VerifyNow({ base }: { base: string }): Markup {
  return <PostButton action={`${base}/audit/verify`}>Verify now</PostButton>;
}

/** Never green: a record can have been changed since it was checked. */
export function ChainStatus({ chain }: { chain: Chain }): Markup {
  const { first_bad_seq, fully_verified_at: at, unverified_records } = chain;
  if (first_bad_seq !== null) {
    return (
      <Notice tone="bad">
        <strong>{brokenAt(first_bad_seq)}</strong> Do not rely on this page until the operator has verified an
        export against the signed checkpoints.
      </Notice>
    );
  }
  return (
    <Notice tone="info">
      {at === null
        ? "No check of the whole log has finished yet."
        : `The last check of the whole log finished on ${showDate(at)} at ${at.slice(11, 16)} UTC, and found no break.`}{" "}
      Records up to {showCount(chain.verified_through_seq)} were sound when they were last checked. A later
      change to an older record shows only when the whole log is verified.
      {unverified_records > 0 && ` Newer records not checked yet: ${showCount(unverified_records)}.`}
    </Notice>
  );
}

/** A file travels without its page, so a break is in its name and in every row. */
export function auditDownload(
  c: ConsoleContext,
  name: string,
  rows: readonly object[],
  { first_bad_seq }: Chain,
): Response {
  if (first_bad_seq === null) return csvDownload(c, name, rows);
  const warned = (rows.length > 0 ? rows : [{}]).map((row) => ({ ...row, warning: brokenAt(first_bad_seq) }));
  return csvDownload(c, `${name}-CHAIN-BROKEN`, warned);
}

function brokenAt(seq: number): string {
  return `The audit log's chain is broken at record ${seq}.`;
}

function showCount(count: number): string {
  return count.toLocaleString("en");
}
