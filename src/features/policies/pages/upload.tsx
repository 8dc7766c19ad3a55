// A preview stores nothing. Its page holds the text, and sends that back in place of the file.
import { hash } from "node:crypto";
import { Card, Notice } from "../../../engine/pages/components.tsx";
import { Hidden } from "../../../engine/pages/fields.tsx";
import { type Form, isUpload, orRefusal, redirectSaying } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext } from "../../../engine/pages/session.ts";
import { keyedHash } from "../../../kernel/hashing.ts";
import { invalid, Refusal } from "../../../kernel/refusal.ts";
import { refuseLargeBody } from "../body-limit.ts";
import { addPolicy, type Preview, previewPolicy } from "../operations/add.ts";
import { documentPage } from "./document.tsx";
import { overviewPage } from "./overview.tsx";
import { DocumentFacts, PASSAGES_SHOWN, Passages, READERS } from "./parts.tsx";

interface Upload extends Form {
  readonly file: File | undefined;
}

const NOTHING_TYPED: Form = { fields: {}, all: () => [] };

/** At a document's own address it replaces that document. */
export async function receiveUpload(c: ConsoleContext): Promise<Response> {
  const ownPage = c.req.param("id") === undefined ? overviewPage : documentPage;
  const upload = await orRefusal(readUpload(c));
  if (upload instanceof Refusal) return ownPage(c, { refusal: upload, form: NOTHING_TYPED });
  const response = await orRefusal(act(c, upload));
  return response instanceof Refusal ? ownPage(c, { refusal: response, form: upload }) : response;
}

async function readUpload(c: ConsoleContext): Promise<Upload> {
  if (!isUpload(c)) throw invalid`Choose a file.`;
  await refuseLargeBody(c);
  const form = await c.req.raw.formData().catch(() => {
    throw invalid`The upload did not arrive whole. Choose the file and send it again.`;
  });
  const typed = [...form].filter(([, value]) => typeof value === "string" && value.trim() !== "");
  const file = form.get("file");
  return {
    ...NOTHING_TYPED,
    fields: Object.fromEntries(typed.map(([name, value]) => [name, String(value)])),
    file: file instanceof File && file.name !== "" ? file : undefined,
  };
}

async function act(c: ConsoleContext, { fields, file }: Upload): Promise<Response> {
  const { session } = c.var;
  const { step, audience, property, language, source, form_token: token } = fields;
  const content = file
    ? new Uint8Array(await file.arrayBuffer())
    : source && Buffer.from(source, "base64").toString();
  if (!content) throw invalid`Choose a file.`;
  if (audience === undefined) throw invalid`Choose who may read the document.`;
  const args = { name: file?.name ?? fields.name, audience, property, language, replaces: c.req.param("id") };
  if (step !== "add") return previewPage(c, await previewPolicy(session, args, content));

  // As for any form, a second send of the same values from one drawing of the page changes nothing.
  const sendKey = token && keyedHash(token, "upload", [JSON.stringify(args), hash("sha256", content)]);
  const added = await addPolicy({ ...session, sendKey }, args, content);
  const what = added.version === 1 ? added.name : `Version ${added.version} of ${added.name}`;
  const readers = READERS[added.audience].toLowerCase();
  return redirectSaying(
    c,
    `${session.base}/policies/${added.id}`,
    `${what} is added for ${readers}. It holds from the next search.`,
  );
}

async function previewPage(c: ConsoleContext, preview: Preview): Promise<Response> {
  const { document, replaced, excerpts, source, hotelName } = preview;
  const { name, audience, property, language } = document;
  const values = { step: "add", name, audience, property: property ?? "", language: language ?? "" };
  return page(
    c,
    { title: `Preview of ${name}`, lead: "Nothing is stored yet. An assistant would quote these passages." },
    <>
      <Card>
        <DocumentFacts of={document} hotel={hotelName} />
        {replaced && (
          <Notice tone={replaced.audience === audience ? "info" : "warn"}>
            It takes the place of version {replaced.version} of {replaced.name}, which is for{" "}
            {READERS[replaced.audience].toLowerCase()}.
          </Notice>
        )}
        <form method="post" action={c.req.path} enctype="multipart/form-data" class="actions">
          <Hidden values={{ ...values, source: Buffer.from(source).toString("base64") }} />
          <button type="submit" class="primary">
            Add for {READERS[audience].toLowerCase()}
          </button>
          <a class="button" href={c.req.path}>
            Cancel
          </a>
        </form>
      </Card>
      <Card title="Passages">
        <Passages excerpts={excerpts.slice(0, PASSAGES_SHOWN)} />
        {excerpts.length > PASSAGES_SHOWN && (
          <p class="muted">
            These are the first {PASSAGES_SHOWN}. The document's page shows all of them once it is added.
          </p>
        )}
      </Card>
    </>,
  );
}
