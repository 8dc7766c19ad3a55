import { type Markup, Notice } from "../../../../engine/pages/components.tsx";
import { Field, Hidden } from "../../../../engine/pages/fields.tsx";
import { staticFile } from "../../../../engine/pages/static.ts";
import { ROLE_NAMES } from "../../../../kernel/roles.ts";
import { withHostName } from "../../sign-in/addresses.ts";
import type { DemoStaff } from "../../sign-in/demo-sign-in.ts";
import passkeyScript from "./passkey.browser.js";

export const PASSKEY_SCRIPT = staticFile("passkey.js", passkeyScript);

export function GroupForm({ next, groupId }: { next: string; groupId: string | undefined }): Markup {
  return (
    <form method="get" action="/sign-in" class="stack">
      <Hidden values={{ next }} />
      <Field
        label="Hotel group"
        name="group"
        value={groupId}
        hint="Your group's short id, such as harbour. Your admin knows it."
        autocapitalize="none"
        required
      />
      <button type="submit" class="primary wide">
        Continue
      </button>
    </form>
  );
}

/** The forms post to `base`/oidc and `base`/passkey. */
export function Methods(props: {
  base: string;
  url: string;
  next: string;
  passkey: "create" | "get";
  hasProvider: boolean;
}): Markup {
  const { base, url, next, passkey, hasProvider } = props;
  return (
    <div class="stack">
      {withHostName(url) !== url && (
        <Notice tone="warn">
          Passkeys do not work at a numeric address.{" "}
          <a href={withHostName(url)}>Open this page on localhost</a>.
        </Notice>
      )}
      {hasProvider && (
        <form method="post" action={`${base}/oidc`}>
          <Hidden values={{ next }} />
          <button type="submit" class="primary wide">
            Continue with your company account
          </button>
        </form>
      )}
      <form method="post" action={`${base}/passkey`} data-passkey={passkey} class="stack">
        <Hidden values={{ next, answer: "" }} />
        <button type="submit" class={hasProvider ? "wide" : "primary wide"}>
          {passkey === "create" ? "Create a passkey" : "Sign in with a passkey"}
        </button>
        <div class="notice bad" role="alert" hidden />
        <noscript>Passkeys need JavaScript.</noscript>
      </form>
    </div>
  );
}

export function DemoPeople(props: {
  group: { groupId: string; name: string };
  staff: readonly DemoStaff[];
  next: string;
}): Markup | null {
  const { group, staff, next } = props;
  if (staff.length === 0) return null;
  return (
    <form method="post" action={`/sign-in/${group.groupId}/demo`} class="stack">
      <h2>Try the demo: {group.name}</h2>
      <Hidden values={{ next }} />
      {staff.map(({ person, roles }) => (
        <button type="submit" name="person" value={person.personId} class="wide">
          {person.name ?? person.email} · {roles.map((role) => ROLE_NAMES[role]).join(", ")}
        </button>
      ))}
    </form>
  );
}
