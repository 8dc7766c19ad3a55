import type { Child } from "hono/jsx";
import type { Markup } from "./components.tsx";
import { Hidden } from "./fields.tsx";

/** One of several forms on the page at `path`. It posts to `path/name`, and `typedIn` finds it by that name. */
export function SettingsForm(props: { path: string; name: string; button: string; children: Child }): Markup {
  return (
    <form method="post" action={`${props.path}/${props.name}`} class="stack">
      <Hidden values={{ form: props.name }} />
      {props.children}
      <div class="actions">
        <button type="submit" class="primary">
          {props.button}
        </button>
      </div>
    </form>
  );
}
