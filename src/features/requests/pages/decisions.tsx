import type { Child } from "hono/jsx";
import { type Markup, Notice } from "../../../engine/pages/components.tsx";
import { Choice, Field, Hidden, PostButton, SubmitButton } from "../../../engine/pages/fields.tsx";
import type { Form } from "../../../engine/pages/forms.ts";
import type { ViewOf } from "../../../engine/tools/shapes.ts";
import { MAX_TEXT_CHARACTERS } from "../../../kernel/limits.ts";
import { isBeingPosted } from "../statuses.ts";
import type { requestInFull } from "../tools/request-in-full.ts";
import { MAX_REFERENCE_CHARACTERS } from "../tools/update-request.ts";
import type { Row } from "./status.tsx";

export type ShownRequest = ViewOf<typeof requestInFull>;

/** Where a request's forms stand. */
export interface Place {
  readonly base: string;
  /** The page to return to after a decision. */
  readonly next: string;
  /** What was typed into a form that was refused. */
  readonly typed?: Form["fields"] | undefined;
  /** The other request that has the reference which was typed. */
  readonly sameReference?: Row | null;
}

interface Props {
  readonly request: ShownRequest;
  readonly place: Place;
}

/** Only what this person may do with the request now. */
export function Decisions(props: Props): Markup {
  const { may, review, state } = props.request;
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
            <Choice
              name="acknowledged"
              checked={props.place.typed?.acknowledged === "true"}
              label={approval.acknowledgement}
              required
            />
          )}
        </Decision>
      )}
      {may.complete && (
        <Decision {...props} action="complete" kind="primary" button="Mark done">
          <Field
            name="fee"
            label="Fee agreed, if any"
            value={props.place.typed?.fee}
            inputmode="decimal"
            autocomplete="off"
          />
        </Decision>
      )}
      <Connection {...props} />
      {may.mark_posted && <Posting {...props} />}
      {may.withdraw && (
        <Decision
          {...props}
          action="withdraw"
          button={state === "granted" ? "Withdraw: it was not posted" : "Withdraw"}
          confirm={
            state === "granted"
              ? "Its approval is taken back for good. Go ahead only if nobody has posted it."
              : "The request is closed for good. It would have to be asked for again."
          }
        />
      )}
      {may.reject && (
        <WithReason {...props} action="reject" verb="Reject" label="Reason, for the person who asked" />
      )}
      {may.reverse && (
        <WithReason {...props} action="reverse" verb="Reverse" label="Reason for taking it back" />
      )}
    </div>
  );
}

/** Where the PMS connection has got with it. */
function Connection(props: Props): Markup | null {
  const { request, place } = props;
  if (isBeingPosted(request))
    return (
      <p class="instruction">
        {request.is_for_folio
          ? "The PMS connection is posting this. Do not post it by hand."
          : "Stripe is paying this back. Do not pay it by hand."}
      </p>
    );
  if (request.posting !== "failed") return null;
  return (
    <>
      <Notice tone="warn">
        It was not {request.is_for_folio ? "posted" : "paid back"}. {request.posting_failure}{" "}
        {request.is_held &&
          request.is_for_folio &&
          "A manager must decide: reverse it, or have it posted all the same."}
      </Notice>
      {request.may.mark_posted && request.is_for_folio && (
        <PostButton
          action={`${place.base}/requests/${request.request_id}/send-again`}
          values={{ next: place.next }}
        >
          {request.is_held ? "Send it all the same" : "Send to the PMS again"}
        </PostButton>
      )}
    </>
  );
}

function Posting(props: Props): Markup {
  const { status, to_post } = props.request;
  const { typed, sameReference, base } = props.place;
  const fields = (
    <>
      <Field
        name="reference"
        label={to_post.reference_label}
        value={typed?.reference}
        maxlength={MAX_REFERENCE_CHARACTERS}
        autocomplete="off"
        required
      />
      {sameReference && (
        <Choice
          name="confirmed"
          value={typed?.reference?.trim()}
          label="I have checked, and this reference is right for both."
          hint={<a href={`${base}/requests/${sameReference.request_id}`}>Open the other request</a>}
        />
      )}
    </>
  );
  if (status === "reversed") {
    return (
      <details open={typed?.reference !== undefined}>
        <summary class="muted">I had already posted it</summary>
        <p class="instruction">Enter its reference, and undoing that posting goes on the to-post list.</p>
        <Decision {...props} action="post" button="Record the posting">
          {fields}
        </Decision>
      </details>
    );
  }
  return (
    <>
      {!(props.request.is_held && props.request.is_for_folio) && (
        <p class="instruction">{to_post.instruction}</p>
      )}
      <Decision {...props} action="post" kind="primary" button={to_post.button}>
        {fields}
      </Decision>
    </>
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
  props: Props & {
    action: string;
    button: string;
    kind?: "primary" | "danger";
    confirm?: string;
    children?: Child;
  },
): Markup {
  const { request, place, action } = props;
  return (
    <form class="actions" method="post" action={`${place.base}/requests/${request.request_id}/${action}`}>
      <Hidden values={{ next: place.next }} />
      {props.children}
      <SubmitButton kind={props.kind} confirm={props.confirm}>
        {props.button}
      </SubmitButton>
    </form>
  );
}
