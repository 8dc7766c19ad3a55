// What the script does next, from the question and the calls made since.

import { toMinor } from "../../../kernel/amounts.ts";
import { formatMinor } from "../../../kernel/money.ts";
import {
  CHECK_NAMES,
  type CheckName,
  type CheckView,
  type getDailyReport,
  isProposal,
  type runMorningChecks,
} from "../../finance/index.ts";
import type { ToolUse, Topic } from "../conversation.ts";

export type Done = ToolUse & { readonly result: unknown; readonly refusal: string | null };

interface Scene {
  readonly topic: Topic;
  readonly tools: readonly string[];
  readonly question: string;
  readonly done: readonly Done[];
}

interface Move {
  readonly say?: string;
  readonly call?: Pick<ToolUse, "tool" | "arguments">;
}

type Day = Readonly<{ property: string; date?: string }>;
type Report = ReturnType<typeof getDailyReport.output.view>;
type Overview = ReturnType<typeof runMorningChecks.output.view>;

const ABOUT_TRADING = /\b(trad(e|ed|ing)|occupancy|revenue|adr|revpar|how did)\b/i;
const ABOUT_EVERYTHING = /\b(attention|everything|all checks|morning checks|overview)\b/i;
const ABOUT_CHECK: Readonly<Record<CheckName, RegExp>> = {
  room_charges: /\b(room charges?|folios?)\b/i,
  card_clearing: /\b(cards?|clearing|settlements?)\b/i,
  supplier_invoices: /\b(suppliers?|invoices?)\b/i,
  ad_spend: /\b(ads?|advertising|budgets?|marketing)\b/i,
  credits: /\bcredits\b/i,
};
const MAX_EXCEPTIONS_TOLD = 3;

export function nextMove(scene: Scene): Move {
  const { topic, tools, question, done } = scene;
  const last = done.at(-1);
  if (last?.refusal?.startsWith("rejected:")) {
    return {
      say: "You rejected the fix, so nothing changed and the check still fails. I will not propose it again.",
    };
  }
  if (last?.refusal) return { say: `That did not go through, so I cannot say more. ${last.refusal}` };

  const date =
    /\d{4}-\d\d-\d\d/.exec(question)?.[0] ?? (/yesterday/i.test(question) ? undefined : topic.date);
  const day = { property: topic.property, ...(date && { date }) };
  const named = CHECK_NAMES.find((name) => ABOUT_CHECK[name].test(question));
  if (named === undefined && ABOUT_TRADING.test(question)) {
    return last
      ? { say: tellTrading(last.result as Report) }
      : { call: { tool: "get_daily_report", arguments: day } };
  }
  const tool = `check_${named ?? (ABOUT_EVERYTHING.test(question) ? null : topic.check)}`;
  if (tools.includes(tool)) return lookInto(tool, day, done);
  return last
    ? { say: tellOverview(last.result as Overview) }
    : { call: { tool: "run_morning_checks", arguments: day } };
}

function lookInto(tool: string, day: Day, done: readonly Done[]): Move {
  const last = done.at(-1);
  if (last === undefined || isProposal(last.tool)) return { call: { tool, arguments: day } };
  const check = done.findLast((call) => call.tool === tool)?.result as CheckView;
  if (check.status !== "fail") {
    return { say: check.status === "pass" ? `The check passes. ${check.summary}` : check.summary };
  }
  const fixable = check.exceptions.find(({ fix }) => fix !== null);
  const room = fixable && "room" in fixable ? fixable.room : null;
  if (typeof room === "string" && last.tool === tool) {
    return { call: { tool: "get_folio", arguments: { ...day, room } } };
  }
  const told = fixable ? [fixable] : check.exceptions.slice(0, MAX_EXCEPTIONS_TOLD);
  const say = told.map(({ description, advice }) => `${description} ${advice}`).join("\n\n");
  return fixable?.fix ? { say, call: fixable.fix } : { say };
}

function tellTrading(report: Report): string {
  if (report.basis === null) return report.summary;
  const figures = {
    "Rooms sold": report.rooms_sold,
    Occupancy: report.occupancy_percent === null ? null : `${report.occupancy_percent}%`,
    "Room revenue": format(report.room_revenue),
    ADR: format(report.adr),
    RevPAR: format(report.revpar),
    "Food and beverage": format(report.food_beverage_revenue),
  };
  const lines = Object.entries(figures).map(([label, value]) => `${label}: ${value ?? "unknown"}`);
  return [report.summary, ...lines].join("\n");
}

function tellOverview({ checks }: Overview): string {
  return checks
    .map(({ check, status, summary }) => `${check}: ${status}. `.replaceAll("_", " ") + summary)
    .join("\n\n");
}

function format(shown: Report["adr"]): string | null {
  return shown && formatMinor(toMinor(shown.amount, shown.currency), shown.currency);
}
