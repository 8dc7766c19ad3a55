import type { Child } from "hono/jsx";
import type { Markup } from "../../../engine/pages/components.tsx";
import { Field, Hidden, PostButton } from "../../../engine/pages/fields.tsx";
import { MAX_TEXT_CHARACTERS } from "../../../kernel/limits.ts";
import { showMoney } from "../../../kernel/money.ts";
import { FixDetails } from "../../requests/pages/index.ts";
import type { FixPreview } from "../tools/decide-fix.ts";

export function FixCard({ preview, children }: { preview: FixPreview; children: Child }): Markup {
  const { title, amount, hotel, fix, reason, consequences, needs_second_person } = preview;
  return (
    <div class="review">
      <h3>
        {title} of {showMoney(amount)} at {hotel}
      </h3>
      <FixDetails fix={fix} />
      <blockquote class="prose">{reason}</blockquote>
      {consequences.map((consequence) => (
        <p>{consequence}</p>
      ))}
      {needs_second_person && <p>This group requires a second person, who finds it in their inbox.</p>}
      {children}
    </div>
  );
}

export function ApproveOrReject(props: {
  action: string;
  values: Readonly<Record<string, string>>;
  preview: FixPreview | null;
  /** The reason that was typed, if rejecting was refused. */
  note?: string | undefined;
}): Markup {
  const { action, values, preview, note } = props;
  return (
    <div class="decisions">
      <PostButton action={action} kind="primary" values={{ ...values, decision: "approve" }}>
        {preview?.needs_second_person ? "Send for approval" : "Approve"}
      </PostButton>
      <details open={note !== undefined}>
        <summary class="button danger">Reject</summary>
        <form method="post" action={action} class="actions">
          <Hidden values={{ ...values, decision: "reject" }} />
          <Field
            name="note"
            value={note}
            label="Reason (optional)"
            maxlength={MAX_TEXT_CHARACTERS}
            autocomplete="off"
          />
          <button type="submit" class="danger">
            Reject for good
          </button>
        </form>
      </details>
    </div>
  );
}
