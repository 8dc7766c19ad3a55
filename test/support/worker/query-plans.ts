import { env } from "cloudflare:workers";

/** These hold a row for each group, hotel, account, person or credential, so a group's are few. */
const SMALL = [
  "hotel_groups",
  "properties",
  "feeds",
  "accounts",
  "people",
  "grants",
  "credentials",
  "webhooks",
  "chain_checks",
  "audit_progress",
  // Only what has not been delivered yet.
  "effects",
];

/** Each statement that reaches D1 while it watches, with the values that it was last given. */
export function statementLog() {
  const seen = new Map();
  return {
    seen,
    /** Gives the function that stops it. */
    watch() {
      const prototype = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
      const { bind } = prototype;
      prototype.bind = function (...values) {
        if (!this.statement.startsWith("EXPLAIN")) seen.set(this.statement, values);
        return bind.apply(this, values);
      };
      return () => Object.assign(prototype, { bind });
    },
  };
}

/** The steps of these statements' plans that read a whole table, or a whole group of a table that grows. */
export async function scansIn(statements) {
  const { results } = await env.DB.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").all();
  const tables = results.map(({ name }) => name);
  const explained = [...statements];
  const plans = await env.DB.batch(
    explained.map(([sql, values]) => env.DB.prepare(`EXPLAIN QUERY PLAN ${sql}`).bind(...values)),
  );
  return plans.flatMap(({ results: steps }, at) => {
    const [sql] = explained[at];
    // Rows that come in the order of an index, up to a limit, are a page and no scan.
    const isPage =
      /order by.* limit |\b(max|min)\(/is.test(sql) &&
      !steps.some(({ detail }) => detail.includes("FOR ORDER BY"));
    const isScan = ({ detail }) => {
      const [, how, table] = /^(SCAN|SEARCH) (\w+)/.exec(detail) ?? [];
      if (!tables.includes(table)) return false;
      return how === "SCAN" || (detail.endsWith("(hotel_group_id=?)") && !SMALL.includes(table) && !isPage);
    };
    return steps.filter(isScan).map(({ detail }) => `${detail} in ${sql.slice(-400)}`);
  });
}
