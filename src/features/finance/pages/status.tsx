import { Badge, type Markup, type Tone } from "../../../engine/pages/components.tsx";
import { PostButton } from "../../../engine/pages/fields.tsx";
import type { runMorningChecks } from "../tools/run-morning-checks.ts";

export type CheckRow = ReturnType<typeof runMorningChecks.output.view>["checks"][number];

const LOOKS: Readonly<Record<string, readonly [Tone, string]>> = {
  pass: ["good", "Pass"],
  fail: ["bad", "Fail"],
  stale: ["warn", "Stale"],
};

export function CheckBadge({ status }: { status: string }): Markup {
  const [tone, label] = LOOKS[status] ?? ["neutral", "No data"];
  return <Badge tone={tone}>{label}</Badge>;
}

export function checkPath(
  base: string,
  { property, check, date }: Pick<CheckRow, "property" | "check" | "date">,
  action = "",
): string {
  return `${base}/finance/checks/${property}/${check}${action}?date=${date}`;
}

type Topic = { property: string; date: string; check: string | null };

export function AskCopilot({ base, topic }: { base: string; topic: Topic }): Markup {
  const { property, date, check } = topic;
  return (
    <PostButton action={`${base}/finance/copilot`} values={{ property, date, check: check ?? "" }}>
      Ask copilot
    </PostButton>
  );
}
