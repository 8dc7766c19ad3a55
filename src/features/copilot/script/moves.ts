// What the script does next, from the question and the calls made since.

import { showDate, showWord } from "../../../engine/pages/format.ts";
import { toMinor } from "../../../kernel/amounts.ts";
import { addDays, earlierOf } from "../../../kernel/dates.ts";
import { formatMinor } from "../../../kernel/money.ts";
import {
  CHECK_NAMES,
  type CheckName,
  type CheckView,
  type getDailyReport,
  isProposal,
  type runMorningChecks,
} from "../../finance/index.ts";
import type { KnownHotel, ToolUse, Topic } from "../conversation.ts";
import { dateAskedAbout } from "./which-date.ts";
import { hotelAskedAbout } from "./which-hotel.ts";

export type Done = ToolUse & { readonly result: unknown; readonly refusal: string | null };

interface Scene {
  readonly topic: Topic;
  readonly hotels: readonly KnownHotel[];
  readonly tools: readonly string[];
  readonly question: string;
  readonly done: readonly Done[];
}

interface Move {
  readonly say?: string;
  readonly call?: Pick<ToolUse, "tool" | "arguments">;
}

type Day = Readonly<{ property: string; date: string }>;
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
const MAX_HOTELS_TOLD = 3;

/** Every figure is told with its hotel and date. Where the script cannot tell those, it gives none. */
export function nextMove(scene: Scene): Move {
  const { topic, hotels, question } = scene;
  const hotel = hotelAskedAbout(question, hotels, topic.property);
  if (hotel === undefined) {
    const names = hotels.slice(0, MAX_HOTELS_TOLD).map(({ name }) => name);
    return {
      say: `The script cannot answer that: it cannot tell which hotel you mean. Name one of yours, such as ${names.join(" or ")}.`,
    };
  }
  // A hotel further west may not have closed the day that is on the screen.
  const usual =
    hotel.property === topic.property ? topic.date : earlierOf(topic.date, addDays(hotel.today, -1));
  const date = dateAskedAbout(question, hotel.today, usual);
  if (date === undefined) {
    return {
      say: `The script cannot answer that: it cannot tell which single day you mean. Name one, such as yesterday or ${usual}.`,
    };
  }
  const move = moveOn({ property: hotel.property, date }, scene);
  return move.say === undefined ? move : { ...move, say: `${hotel.name}, ${showDate(date)}.\n${move.say}` };
}

function moveOn(day: Day, { topic, tools, question, done }: Scene): Move {
  const last = done.at(-1);
  if (last?.refusal?.startsWith("rejected:")) {
    return { say: "You rejected the fix, so nothing changed. I will not propose it again." };
  }
  if (last?.refusal && !isProposal(last.tool))
    return { say: `I could not look that up. ${causeOf(last.refusal)}` };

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
  const refusal = done.find((call) => isProposal(call.tool) && call.refusal !== null)?.refusal;
  if (refusal) return { say: `${causeOf(refusal)}\n\n${tellStanding(check)}` };
  if (check.status !== "fail") return { say: tellStanding(check) };
  const fixable = check.exceptions.find(({ fix }) => fix !== null);
  const room = fixable && "room" in fixable ? fixable.room : null;
  if (typeof room === "string" && last.tool === tool) {
    return { call: { tool: "get_folio", arguments: { ...day, room } } };
  }
  const told = fixable ? [fixable] : check.exceptions.slice(0, MAX_EXCEPTIONS_TOLD);
  const say = told.map(({ description, advice }) => `${description} ${advice}`).join("\n\n");
  return fixable?.fix ? { say, call: fixable.fix } : { say };
}

/** A refusal begins with its code, which is for programs. */
function causeOf(refusal: string): string {
  return refusal.replace(/^\w+: /, "");
}

function tellStanding({ status, summary }: CheckView): string {
  if (status === "pass") return `The check passes. ${summary}`;
  return status === "fail" ? `The check still fails. ${summary}` : summary;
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
    .map(({ check, status, summary }) => `${showWord(check)}: ${showWord(status).toLowerCase()}. ${summary}`)
    .join("\n\n");
}

function format(shown: Report["adr"]): string | null {
  return shown && formatMinor(toMinor(shown.amount, shown.currency), shown.currency);
}
