import type { Child } from "hono/jsx";
import { Badge, Card, Facts, type Markup, Notice } from "../../../../engine/pages/components.tsx";
import { Choice, Field, Hidden } from "../../../../engine/pages/fields.tsx";
import { showWord } from "../../../../engine/pages/format.ts";
import type { Form } from "../../../../engine/pages/forms.ts";
import type { Catalogue } from "../../../../engine/pipeline/catalogue.ts";
import { ROLE_NAMES } from "../../../../kernel/roles.ts";
import type { LinkedStay } from "../../store/directory.ts";
import type { SignedIn } from "../../store/sign-ins.ts";
import type { AskingClient } from "./client.ts";

/** Where each of the page's forms goes, and the library's proof that it came from this page. */
export interface Reply {
  readonly action: string;
  readonly handle: string;
  /** The form that was refused, if one was. */
  readonly typed: Form | undefined;
}

/** What was typed, if it was into the form with these hidden values. */
function typedInto({ typed }: Reply, values: Record<string, string>): Form | undefined {
  return Object.entries(values).every(([name, value]) => typed?.fields[name] === value) ? typed : undefined;
}

export function ClientFacts({ client }: { client: AskingClient }): Markup {
  const publisher = client.domain ?? <Badge tone="warn">Unverified</Badge>;
  return (
    <>
      <Card>
        <Facts of={{ App: client.name, "Published by": publisher, "Access goes to": client.destination }} />
      </Card>
      {client.isLocal && (
        <Notice tone="warn">
          This gives access to a program on your own device. Go on only if you just started connecting from
          it.
        </Notice>
      )}
    </>
  );
}

/** One form for each role, since their toolsets differ and the page has no script. */
export function StaffOffers(props: { signedIn: SignedIn; catalogue: Catalogue; reply: Reply }): Markup {
  const { signedIn, catalogue, reply } = props;
  const { group, person } = signedIn;
  const grants = signedIn.grants.filter(({ role }) => role !== "admin");
  if (grants.length === 0) {
    return (
      <Notice>In {group.name} you are only an admin, and an admin has no tools to give an assistant.</Notice>
    );
  }
  const offers = grants.map(({ role, properties }) => {
    const values = { group: group.groupId, role };
    const ticked = typedInto(reply, values)?.all("toolsets");
    const toolsIn = (toolset: string): string =>
      catalogue
        .registryFor({ role, toolsets: [toolset], readOnly: false, channel: "assistant", guest: null })
        .listing.map(({ title }) => title)
        .join(" · ");
    return (
      <Card title={`${ROLE_NAMES[role]} at ${group.name}`}>
        <AllowForm reply={reply} values={values} as={ROLE_NAMES[role].toLowerCase()}>
          <p class="muted">
            It acts as {person.name ?? person.email}, at {properties?.join(", ") ?? "every hotel"}. Every call
            is recorded.
          </p>
          <fieldset>
            <legend>Toolsets</legend>
            {catalogue.toolsetsOf(role).map((toolset) => (
              <Choice
                name="toolsets"
                value={toolset}
                label={showWord(toolset)}
                hint={toolsIn(toolset)}
                checked={ticked?.includes(toolset) ?? true}
              />
            ))}
          </fieldset>
        </AllowForm>
      </Card>
    );
  });
  return <>{offers}</>;
}

/** `stay` is the one whose link this browser opened. */
export function GuestOffer({ stay, reply }: { stay: LinkedStay | undefined; reply: Reply }): Markup {
  const values = { role: "guest" };
  return (
    <Card title={stay ? `Your stay at ${stay.hotelName}` : "I am a guest"}>
      <AllowForm reply={reply} values={values} as="guest">
        {stay && <p class="muted">It sees booking {stay.link.bookingId} and no other.</p>}
        <Field
          name="code"
          value={typedInto(reply, values)?.fields.code}
          label={stay ? "For another stay, enter its link or code" : "Enter your link or code"}
          hint="The hotel's front desk gives you one."
          autocomplete="off"
          required={!stay}
        />
      </AllowForm>
    </Card>
  );
}

function AllowForm(props: {
  reply: Reply;
  values: Record<string, string>;
  as: string;
  children: Child;
}): Markup {
  return (
    <form method="post" action={props.reply.action} class="stack">
      <Hidden values={{ ...props.values, handle: props.reply.handle, decision: "allow" }} />
      {props.children}
      <Choice
        name="read_only"
        label="Read-only"
        hint="It can look things up, and ask for nothing."
        checked={Boolean(typedInto(props.reply, props.values)?.fields.read_only)}
      />
      <button type="submit" class="primary">
        Allow as {props.as}
      </button>
    </form>
  );
}
