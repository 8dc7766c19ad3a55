import { Card, type Markup, Notice, Pager, Table } from "../../../engine/pages/components.tsx";
import { Hidden, PostButton } from "../../../engine/pages/fields.tsx";
import { showWhen } from "../../../engine/pages/format.ts";
import type { Form, Refused } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext } from "../../../engine/pages/session.ts";
import type { Done } from "../../../engine/pages/submit.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { cutPassages } from "../documents/passages.ts";
import { removePolicy, showPolicy } from "../operations/document.ts";
import { mayChange } from "../rules.ts";
import type { PolicySummary } from "../summaries.ts";
import { AudienceBadge, DocumentFacts, PASSAGES_SHOWN, Passages } from "./parts.tsx";
import { UploadForm } from "./upload-form.tsx";

export async function documentPage(c: ConsoleContext, refused?: Refused): Promise<Response> {
  const { session } = c.var;
  const shown = await perform(session, showPolicy, {
    id: c.req.param("id"),
    version: c.req.query("version"),
  });
  const path = `${session.base}/policies/${shown.id}`;
  const isCurrent = shown.version === shown.versions[0]?.version;
  const excerpts = cutPassages(shown.text);
  const first = Math.max(0, Math.trunc(Number(c.req.query("cursor"))) || 0);
  const next = first + PASSAGES_SHOWN;
  const back = (
    <a class="button" href={`${session.base}/policies`}>
      All policies
    </a>
  );
  return page(
    c,
    { title: shown.name, actions: back, refusal: refused?.refusal },
    <>
      {!isCurrent && (
        <Notice tone="warn">
          This is an earlier version, and it is not searched. <a href={path}>Open the current one</a>.
        </Notice>
      )}
      <Card>
        <DocumentFacts of={shown} hotel={shown.hotel_name} />
        {isCurrent && mayChange(session.caller, shown.property) && (
          <Changes path={path} document={shown} typed={refused?.form} />
        )}
      </Card>
      <Card title="Passages">
        <Passages excerpts={excerpts.slice(first, next)} />
        <Pager
          url={c.req.url}
          cursor={next < excerpts.length ? String(next) : null}
          previous={first > 0 ? String(Math.max(0, first - PASSAGES_SHOWN)) : null}
        />
      </Card>
      <Card title="Versions">
        <Table
          rows={shown.versions}
          columns={[
            {
              label: "Version",
              cell: ({ version }) => <a href={`${path}?version=${version}`}>Version {version}</a>,
            },
            { label: "File", cell: ({ name }) => name },
            { label: "Read by", cell: (version) => <AudienceBadge of={version} /> },
            { label: "Added", cell: ({ added_at }) => showWhen(added_at) },
          ]}
        />
      </Card>
    </>,
  );
}

function Changes({
  path,
  document,
  typed,
}: {
  path: string;
  document: PolicySummary;
  typed: Form | undefined;
}): Markup {
  return (
    <>
      <details open={typed !== undefined}>
        <summary>Replace with a new version</summary>
        <UploadForm action={path} button="Replace without a preview" typed={typed}>
          <Hidden values={{ property: document.property ?? "" }} />
        </UploadForm>
      </details>
      <details>
        <summary>Remove this document</summary>
        <div class="stack">
          <p>
            Assistants stop quoting {document.name} at once, and all of its versions are deleted. This cannot
            be undone.
          </p>
          <PostButton action={`${path}/remove`} kind="danger">
            Yes, remove it
          </PostButton>
        </div>
      </details>
    </>
  );
}

export async function removeDocument(c: ConsoleContext): Promise<Done> {
  const { name } = await perform(c.var.session, removePolicy, { id: c.req.param("id") });
  return { path: "/policies", message: `${name} is removed, and is no longer searched.` };
}
