import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../kernel/dates.ts";

/** "14 Mar 2026" */
export function showDate(date: string): string {
  return new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}

const UNITS = [
  ["day", DAY_MS],
  ["hour", HOUR_MS],
  ["minute", MINUTE_MS],
] as const;

/** "3 hours ago" or "in 6 days", which reads the same in every time zone. */
export function showWhen(instant: string): string {
  const away = Date.parse(instant) - Date.now();
  const [unit, length] = UNITS.find(([, unitMs]) => Math.abs(away) >= unitMs) ?? [];
  if (unit === undefined) return "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.round(away / length), unit);
}

/** "Late checkout", from "late_checkout". */
export function showWord(code: string): string {
  const words = code.toLowerCase().replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
