// Each control sits inside its label, so that a form can be repeated on a page without clashing ids.
import type { Child, JSX } from "hono/jsx";
import type { Markup } from "./components.tsx";

interface Labelled {
  readonly label: Child;
  readonly name: string;
  readonly hint?: Child;
}

export function Field({ label, hint, ...input }: Labelled & JSX.IntrinsicElements["input"]): Markup {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="text" {...input} />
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

/** A form that is one button. `values` go as hidden fields. */
export function PostButton(props: {
  action: string;
  kind?: "primary" | "danger";
  values?: Readonly<Record<string, string | number>>;
  children: Child;
}): Markup {
  return (
    <form method="post" action={props.action}>
      <Hidden values={props.values ?? {}} />
      <button type="submit" class={props.kind}>
        {props.children}
      </button>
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
