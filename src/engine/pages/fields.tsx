// Each control sits inside its label, so that a form can be repeated on a page without clashing ids.
import type { Child, JSX } from "hono/jsx";
import type { Markup } from "./components.tsx";

/** A browser takes spaces alone for a required value, and the server does not. */
const NOT_BLANK = String.raw`\s*\S.*`;

interface Labelled {
  readonly label: Child;
  readonly name: string;
  readonly hint?: Child;
}

export function Field({ label, hint, ...input }: Labelled & JSX.IntrinsicElements["input"]): Markup {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="text" pattern={input.required && !input.type ? NOT_BLANK : undefined} {...input} />
      {hint && <small>{hint}</small>}
    </label>
  );
}

/** `options` maps each value to its words. */
export function Select(
  props: Labelled & { options: Readonly<Record<string, string>>; value?: string | undefined },
): Markup {
  return (
    <label class="field">
      <span>{props.label}</span>
      <select name={props.name}>
        {Object.entries(props.options).map(([value, words]) => (
          <option value={value} selected={value === props.value}>
            {words}
          </option>
        ))}
      </select>
      {props.hint && <small>{props.hint}</small>}
    </label>
  );
}

/** A checkbox, or with `type="radio"` a radio button. */
export function Choice({ label, hint, ...input }: Labelled & JSX.IntrinsicElements["input"]): Markup {
  return (
    <label class="choice">
      <input type="checkbox" value="true" {...input} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface ButtonProps {
  readonly kind?: "primary" | "danger" | undefined;
  /** For what cannot be undone: what will happen. The button then asks before it sends its form. */
  readonly confirm?: string | undefined;
  readonly children: Child;
}

/** The question is a popover, so it needs no script and the form's route is the same with or without it. */
export function SubmitButton({ kind, confirm, children }: ButtonProps): Markup {
  if (confirm === undefined)
    return (
      <button type="submit" class={kind}>
        {children}
      </button>
    );
  const id = `confirm-${crypto.randomUUID()}`;
  return (
    <>
      <button type="button" class={kind} popovertarget={id}>
        {children}
      </button>
      <div
        id={id}
        popover="auto"
        class="confirm"
        role="alertdialog"
        aria-label="Are you sure?"
        aria-describedby={`${id}-words`}
      >
        <strong>Are you sure?</strong>
        <p id={`${id}-words`}>{confirm}</p>
        <div class="actions">
          <button type="button" popovertarget={id} popovertargetaction="hide">
            No, go back
          </button>
          <button type="submit" class="danger">
            Yes, go ahead
          </button>
        </div>
      </div>
    </>
  );
}

/** A form that is one button. `values` go as hidden fields. */
export function PostButton({
  action,
  values = {},
  ...button
}: ButtonProps & {
  action: string;
  values?: Readonly<Record<string, string | number>>;
}): Markup {
  return (
    <form method="post" action={action}>
      <Hidden values={values} />
      <SubmitButton {...button} />
    </form>
  );
}

export function Hidden({ values }: { values: Readonly<Record<string, string | number>> }): Markup {
  return (
    <>
      {Object.entries(values).map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
    </>
  );
}
