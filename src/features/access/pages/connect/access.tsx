import type { Markup } from "../../../../engine/pages/components.tsx";
import { showWhen } from "../../../../engine/pages/format.ts";
import { type CredentialRole, ROLE_NAMES } from "../../../../kernel/roles.ts";

interface Access {
  readonly role: CredentialRole;
  readonly toolsets: readonly string[];
  readonly read_only: boolean;
}

export function Rights({ of: { role, toolsets, read_only } }: { of: Access }): Markup {
  return (
    <>
      {ROLE_NAMES[role]}
      {read_only && ", read-only"}
      {toolsets.length > 0 && <small>Toolsets: {toolsets.join(", ")}</small>}
    </>
  );
}

export function LastUse({ at }: { at: string | null }): Markup {
  return at === null ? <span class="muted">Never</span> : <time datetime={at}>{showWhen(at)}</time>;
}
