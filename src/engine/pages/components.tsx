import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";

export type Markup = JSX.Element;
export type Tone = "neutral" | "good" | "warn" | "bad" | "info";

export function Card({ title, aside, children }: { title?: Child; aside?: Child; children: Child }): Markup {
  return (
    <section class="card">
      {title && (
        <div class="card-head">
          <h2>{title}</h2>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: Child }): Markup {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Notice({
  tone = "info",
  id,
  children,
}: {
  tone?: Tone;
  id?: string;
  children: Child;
}): Markup {
  return (
    <div id={id} class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** Says what would be here, and how it gets here. */
export function Empty({ title, children }: { title: string; children: Child }): Markup {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

/** Labelled values. One without a value is left out. */
export function Facts({ of }: { of: Readonly<Record<string, Child>> }): Markup {
  const known = Object.entries(of).filter(
    ([, value]) => value !== null && value !== undefined && value !== false,
  );
  return (
    <dl class="facts">
      {known.map(([label, value]) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export interface TableColumn<Row> {
  readonly label: string;
  readonly isNumber?: true;
  cell(row: Row): Child;
}

/** On a phone each row becomes a stack of labelled values. */
export function Table<Row>(props: {
  rows: readonly Row[];
  columns: readonly TableColumn<Row>[];
  empty?: Child;
}): Markup {
  const { rows, columns, empty } = props;
  if (rows.length === 0) return <div>{empty}</div>;
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ label, isNumber }) => (
            <th scope="col" class={isNumber && "number"}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {columns.map(({ label, isNumber, cell }) => (
              <td data-label={label} class={isNumber && "number"}>
                <div>{cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Links to the pages of a tool's list on either side, keeping the rest of the address. "" is the first page. */
export function Pager(props: {
  url: string;
  cursor: string | null;
  previous?: string | null;
}): Markup | null {
  const { url, cursor, previous = null } = props;
  if (cursor === null && previous === null) return null;
  const link = (to: string, words: string): Markup => {
    const query = new URL(url).searchParams;
    if (to === "") query.delete("cursor");
    else query.set("cursor", to);
    return (
      <a class="button" href={`?${query}`}>
        {words}
      </a>
    );
  };
  return (
    <p class="pager">
      {previous !== null && link(previous, "Previous page")}
      {cursor !== null && link(cursor, "Next page")}
    </p>
  );
}

/** Text to copy. Its button needs the page to load `copy.js`. */
export function Snippet({ text, label }: { text: string; label: string }): Markup {
  return (
    <div class="snippet">
      <pre>{text}</pre>
      <button type="button" data-copy={text} aria-label={`Copy ${label}`} hidden>
        Copy
      </button>
    </div>
  );
}
