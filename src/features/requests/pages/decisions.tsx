import type { Child } from "hono/jsx";
import type { Markup } from "../../../engine/pages/components.tsx";
import { Choice, Field, Hidden } from "../../../engine/pages/fields.tsx";
import type { Form } from "../../../engine/pages/forms.ts";
import { MAX_TEXT_CHARACTERS } from "../../../kernel/limits.ts";
import type { showRequest } from "../tools/show-request.ts";

export type ShownRequest = ReturnType<typeof showRequest.output.view>;

/** Where a request's forms stand. */
export interface Place {
  readonly base: string;
  /** The page to return to after a decision. */
  readonly next: string;
  /** What was typed into a form that was refused. */
  readonly typed?: Form["fields"] | undefined;
}

interface Props {
  readonly request: ShownRequest;
  readonly place: Place;
}

/** Only what this person may do with the request now. */
export function Decisions(props: Props): Markup {
  const { may, review } = props.request;
  const { typed } = props.place;
  const approval = review?.approval;
  return (
    <div class="decisions">
      {approval && (
        <Decision
          {...props}
          action="approve"
          kind="primary"
          button={approval.grants ? "Approve" : "Agree as first of two"}
        >
          <Hidden values={{ seen: approval.seen }} />
          {approval.acknowledgement && (
            <Choice name="acknowledged" label={approval.acknowledgement} required />
          )}
        </Decision>
      )}
      {may.complete && <Decision {...props} action="complete" kind="primary" button="Mark done" />}
      {may.mark_posted && (
        <Decision {...props} action="post" kind="primary" button="Mark posted">
          <Field
            name="reference"
            label="PMS reference"
            value={typed?.reference}
            autocomplete="off"
            required
          />
        </Decision>
      )}
      {may.withdraw && <Decision {...props} action="withdraw" button="Withdraw" />}
      {may.reject && (
        <WithReason {...props} action="reject" verb="Reject" label="Reason, for the person who asked" />
      )}
      {may.reverse && (
        <WithReason {...props} action="reverse" verb="Reverse" label="Reason for taking it back" />
      )}
    </div>
  );
}

function WithReason({
  verb,
  label,
  ...props
}: Props & { action: string; verb: string; label: string }): Markup {
  const reason = props.place.typed?.reason;
  return (
    <details open={reason !== undefined}>
      <summary class="button">{verb}…</summary>
      <Decision {...props} kind="danger" button={verb}>
        <Field name="reason" label={label} value={reason} maxlength={MAX_TEXT_CHARACTERS} required />
      </Decision>
    </details>
  );
}

function Decision(
  props: Props & { action: string; button: string; kind?: "primary" | "danger"; children?: Child },
): Markup {
  const { request, place, action } = props;
  return (
    <form class="actions" method="post" action={`${place.base}/requests/${request.request_id}/${action}`}>
      <Hidden values={{ next: place.next }} />
      {props.children}
      <button type="submit" class={props.kind}>
        {props.button}
      </button>
    </form>
  );
}
