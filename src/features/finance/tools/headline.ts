// The dashboard's first line, which speaks for all of a person's hotels and not only for those on the page.
import type { Row as CheckRow, ChecksPage } from "./run-morning-checks.ts";

/** A request may make only so many queries. A check that has feeds takes several, and any other takes one. */
const MOST_WITH_FEEDS = 75;
const MOST_CHECKS = 300;

export async function headlineOf(
  shown: ChecksPage,
  shownCursor: string | null,
  pageAt: (cursor: string | null) => Promise<ChecksPage>,
): Promise<string> {
  const checks = [...shown.checks];
  let cursor: string | null = null;
  do {
    const isShown: boolean = cursor === shownCursor;
    if (!isShown && isEnough(checks)) {
      const hotels = new Set(checks.map(({ property }) => property)).size;
      return `At ${hotels} of your hotels, this page's among them: ${countsOf(checks)} The others are counted on their own pages.`;
    }
    const page: ChecksPage = isShown ? shown : await pageAt(cursor);
    if (!isShown) checks.push(...page.checks);
    cursor = page.next_cursor;
  } while (cursor !== null);
  return countsOf(checks);
}

function isEnough(checks: readonly CheckRow[]): boolean {
  return (
    checks.length >= MOST_CHECKS || checks.filter(({ as_of }) => as_of !== null).length > MOST_WITH_FEEDS
  );
}

function countsOf(checks: readonly CheckRow[]): string {
  const count = (...statuses: string[]): number =>
    checks.filter(({ status }) => statuses.includes(status)).length;
  const open = checks.reduce((sum, { open_earlier }) => sum + (open_earlier?.count ?? 0), 0);
  const earlier = open > 0 ? ` Still open from earlier days: ${open}.` : "";
  return `${count("fail")} failed, ${count("pass")} passed, ${count("no_data", "stale")} not checked.${earlier}`;
}
