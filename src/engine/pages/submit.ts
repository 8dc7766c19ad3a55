import { Refusal } from "../../kernel/refusal.ts";
import { type Form, orRefusal, type Refused, readForm, redirectSaying } from "./forms.ts";
import { readNumber } from "./numbers.ts";
import type { ConsoleContext } from "./session.ts";

/** `path` is below the group's console. */
export interface Done {
  readonly path: string;
  readonly message: string;
}

export type Page = (c: ConsoleContext, refused?: Refused) => Promise<Response>;

/** Handles a posted form: on to the next page when it worked, else back to its own. */
export function submit(
  ownPage: Page,
  act: (c: ConsoleContext, form: Form) => Promise<Done>,
): (c: ConsoleContext) => Promise<Response> {
  return async (c) => {
    const form = await readForm(c);
    const outcome = await orRefusal(act(c, form));
    if (outcome instanceof Refusal) return ownPage(c, { refusal: outcome, form });
    return redirectSaying(c, c.var.session.base + outcome.path, outcome.message);
  };
}

/** What was typed, if this is the form that was refused. A page with several names each in a field `form`. */
export function typedIn(name: string, refused: Refused | undefined): Form | undefined {
  return refused?.form.fields.form === name ? refused.form : undefined;
}

/** What is not clearly a number stays text, so that the operation refuses it by its field's name. */
export function numberFrom(typed: string | undefined): number | string | null {
  if (typed === undefined) return null;
  return readNumber(typed) ?? typed;
}
