import { Badge, type TableColumn, type Tone } from "../../../engine/pages/components.tsx";
import { showDate, showWord } from "../../../engine/pages/format.ts";
import { showMoney } from "../../../kernel/money.ts";
import type { getAuditLog } from "../tools/get-audit-log.ts";

export type Log = ReturnType<typeof getAuditLog.output.view>;
type Entry = Log["records"][number] & { readonly reason: string | undefined };

const TONES: Readonly<Record<string, Tone>> = { ok: "good", denied: "bad", error: "bad" };

function factsOf({ booking, bookings, request, amount, currency, removals }: Entry): string {
  const facts = [
    booking,
    bookings && (bookings.length === 1 ? "1 booking" : `${bookings.length} bookings`),
    request,
    amount && currency && showMoney({ amount, currency }),
    removals && `${removals} removed by the guard`,
  ];
  return facts.filter(Boolean).join(" · ");
}

export const LOG_COLUMNS: readonly TableColumn<Entry>[] = [
  { label: "Record", cell: ({ seq }) => seq },
  {
    label: "When",
    cell: ({ at }) => (
      <time datetime={at}>
        {showDate(at)}
        <small>{at.slice(11, 19)} UTC</small>
      </time>
    ),
  },
  {
    label: "Who",
    cell: ({ person, subject, role }) => (
      <>
        <a href={`?${new URLSearchParams({ person: subject })}`}>{person}</a>
        <small>{showWord(role)}</small>
      </>
    ),
  },
  {
    label: "What",
    cell: ({ tool, detail }) => (
      <>
        <code>{tool}</code>
        <small>{detail}</small>
      </>
    ),
  },
  {
    label: "About",
    cell: (entry) => (
      <>
        {entry.property}
        <small>{factsOf(entry)}</small>
        {entry.reason && <small>“{entry.reason}”</small>}
      </>
    ),
  },
  { label: "Status", cell: ({ status }) => <Badge tone={TONES[status] ?? "warn"}>{showWord(status)}</Badge> },
];
