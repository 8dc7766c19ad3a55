// On a check's page: accepting an exception, and taking that back.
import { Card, type Markup } from "../../../engine/pages/components.tsx";
import { Field, Hidden, PostButton } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import { type Form, orRefusal, type Refused, readForm, redirectSaying } from "../../../engine/pages/forms.ts";
import { type ConsoleContext, useTool } from "../../../engine/pages/session.ts";
import { MAX_TEXT_CHARACTERS } from "../../../kernel/limits.ts";
import { showMoney } from "../../../kernel/money.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { acceptException, reopenException } from "../tools/accept-exception.ts";
import type { ExceptionView } from "../tools/define-check.ts";
import { type CheckRow, checkPath } from "./status.tsx";

type ShowAgain = (c: ConsoleContext, refused: Refused) => Promise<Response>;

export async function acceptOrReopen(c: ConsoleContext, showAgain: ShowAgain): Promise<Response> {
  const { session } = c.var;
  const form = await readForm(c);
  const { property = "", check = "", action } = c.req.param();
  const date = c.req.query("date") ?? "";
  const done = await orRefusal(
    action === "accept"
      ? useTool(session, acceptException, { ...form.fields, property, check, date })
      : useTool(session, reopenException, { ...form.fields, property }),
  );
  if (done instanceof Refusal) return showAgain(c, { refusal: done, form });
  const said = done.stands
    ? `Accepted at ${showMoney(done.amount)}. It opens again if the amount changes.`
    : "The acceptance is taken back.";
  return redirectSaying(c, checkPath(session.base, { property, check, date }), said);
}

export function AcceptForm(props: {
  exception: Omit<ExceptionView, "fix">;
  row: CheckRow;
  base: string;
  typed?: Form | undefined;
}): Markup {
  const { exception_id, amount } = props.exception;
  const fields = props.typed?.fields;
  const reason = fields?.exception_id === exception_id ? fields.reason : undefined;
  return (
    <details open={reason !== undefined}>
      <summary class="button">It needs no fix</summary>
      <form method="post" action={checkPath(props.base, props.row, "/accept")} class="actions">
        <Hidden values={{ exception_id, amount: amount.amount }} />
        <Field
          name="reason"
          value={reason}
          label="Why it needs no fix"
          maxlength={MAX_TEXT_CHARACTERS}
          autocomplete="off"
          required
        />
        <button type="submit">Accept {showMoney(amount)}</button>
      </form>
    </details>
  );
}

export function AcceptedCards({ row, base }: { row: CheckRow; base: string }): Markup {
  return (
    <>
      {row.accepted?.map(({ exception_id, acceptance_id, ...accepted }) => (
        <Card title={`Accepted: ${showMoney(accepted.amount)}`}>
          <p>{accepted.description}</p>
          <blockquote class="prose">{accepted.reason}</blockquote>
          <p class="muted">
            Accepted by {accepted.accepted_by}, {showWhen(accepted.accepted_at)}.
          </p>
          <PostButton action={checkPath(base, row, "/reopen")} values={{ exception_id, acceptance_id }}>
            Take back
          </PostButton>
        </Card>
      ))}
    </>
  );
}
