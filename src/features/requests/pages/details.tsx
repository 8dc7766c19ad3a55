import { Facts, type Markup, Table } from "../../../engine/pages/components.tsx";
import type { ViewOf } from "../../../engine/tools/shapes.ts";
import { showMoney } from "../../../kernel/money.ts";
import type { fixFields } from "../tools/review-view.ts";

/** What a kind shows beyond its words. A journal's lines say what its summary would. */
export function FixDetails({ fix }: { fix: ViewOf<typeof fixFields> }): Markup {
  return (
    <div class="stack">
      {fix.lines.length === 0 ? (
        <strong>{fix.summary}</strong>
      ) : (
        <Table
          rows={fix.lines}
          columns={[
            { label: "Account", cell: ({ account, account_name }) => `${account} ${account_name}` },
            { label: "Debit", isNumber: true, cell: ({ debit }) => debit && showMoney(debit) },
            { label: "Credit", isNumber: true, cell: ({ credit }) => credit && showMoney(credit) },
          ]}
        />
      )}
      <Facts of={Object.fromEntries(fix.facts.map(({ label, value }) => [label, value]))} />
    </div>
  );
}
