// What the pages about policies have in common.

import { Lexer, type Token, type Tokens } from "marked";
import { Badge, Facts, type Markup, Table } from "../../../engine/pages/components.tsx";
import { showDate } from "../../../engine/pages/format.ts";
import type { Excerpt } from "../documents/passages.ts";
import type { DocumentSummary, PolicySummary } from "../summaries.ts";

const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });

export const READERS = { guest: "Guests and staff", staff: "Staff only" } as const;

export function showLanguage(code: string | null): string {
  return code === null ? "Not known" : (LANGUAGE_NAMES.of(code) ?? code);
}

export function AudienceBadge({ of }: { of: DocumentSummary }): Markup {
  return <Badge tone={of.audience === "guest" ? "good" : "warn"}>{READERS[of.audience]}</Badge>;
}

/** Null for a document that always holds. */
export function showEffective({ effective_from: from, effective_to: to }: DocumentSummary): string | null {
  const ends = [from && `from ${showDate(from)}`, to && `until ${showDate(to)}`].filter(Boolean);
  return ends.length > 0 ? `Holds ${ends.join(" ")}` : null;
}

export function DocumentFacts({ of, hotel }: { of: PolicySummary; hotel: string | null }): Markup {
  return (
    <Facts
      of={{
        "Read by": <AudienceBadge of={of} />,
        Hotel: hotel ?? "Every hotel",
        Language: showLanguage(of.language),
        Version: of.version,
        Passages: of.passages,
        Dates: showEffective(of),
      }}
    />
  );
}

export function Quote({
  title,
  text,
  source,
}: {
  title: string | null;
  text: string;
  source?: string;
}): Markup {
  return (
    <blockquote class="stack">
      {title && <strong>{title}</strong>}
      {new Lexer().blockTokens(text).map((block) => (
        <Block of={block} />
      ))}
      {source && <small>{source}</small>}
    </blockquote>
  );
}

/** A table is drawn, so that a price in the wrong column shows. All else stays as an assistant gets it. */
function Block({ of }: { of: Token }): Markup | null {
  if (!isTable(of)) return of.type === "space" ? null : <p class="prose">{of.raw.trimEnd()}</p>;
  const columns = of.header.map(({ text }, at) => ({
    label: text,
    cell: (row: Tokens.TableCell[]) => row[at]?.text,
  }));
  return <Table rows={of.rows} columns={columns} empty={of.raw} />;
}

function isTable(block: Token): block is Tokens.Table {
  return block.type === "table";
}

export const PASSAGES_SHOWN = 100;

export function Passages({ excerpts }: { excerpts: readonly Excerpt[] }): Markup {
  return (
    <div class="stack">
      {excerpts.map(({ headings, text }) => (
        <Quote title={headings.join(" › ")} text={text} />
      ))}
    </div>
  );
}
