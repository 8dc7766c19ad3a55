import type { Child } from "hono/jsx";
import { Card, type Markup } from "../../../engine/pages/components.tsx";
import type { ConsoleContext } from "../../../engine/pages/session.ts";

export type Filters = Readonly<Record<string, string>>;

/** Those of the named query parameters that were filled in. */
export function filtersOf(c: ConsoleContext, names: readonly string[]): Filters {
  const pairs = names.map((name) => [name, c.req.query(name)?.trim()]);
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

export function FilterForm({ filters, children }: { filters: Filters; children: Child }): Markup {
  return (
    <Card>
      <form method="get" class="actions">
        {children}
        <button type="submit" class="primary">
          Show
        </button>
        {Object.keys(filters).length > 0 && (
          <a class="button" href="?">
            Clear
          </a>
        )}
      </form>
    </Card>
  );
}
