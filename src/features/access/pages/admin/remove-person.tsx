import { Card, type Markup } from "../../../../engine/pages/components.tsx";
import { PostButton } from "../../../../engine/pages/fields.tsx";
import type { Form } from "../../../../engine/pages/forms.ts";
import type { ConsoleContext } from "../../../../engine/pages/session.ts";
import type { Done } from "../../../../engine/pages/submit.ts";
import { perform } from "../../../../engine/pipeline/operation.ts";
import { removePerson } from "../../operations/people.ts";

export async function remove(c: ConsoleContext, { fields: { email } }: Form): Promise<Done> {
  await perform(c.var.session, removePerson, { email });
  return { path: "/admin/people", message: `Removed ${email}.` };
}

export function RemoveCard({ path, email }: { path: string; email: string }): Markup {
  return (
    <Card title="Added by mistake?">
      <details>
        <summary>Remove this person</summary>
        <div class="stack">
          <p>
            Their roles, invitation and keys go with them, and this cannot be undone. Someone who has ever
            signed in or made a call can only be disabled, so that the audit log goes on naming them.
          </p>
          <PostButton action={`${path}/remove`} values={{ email }} kind="danger">
            Yes, remove {email}
          </PostButton>
        </div>
      </details>
    </Card>
  );
}
