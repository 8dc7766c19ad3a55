import type { Child } from "hono/jsx";
import type { Markup } from "../../../engine/pages/components.tsx";
import { Choice, Field, Select } from "../../../engine/pages/fields.tsx";
import type { Form } from "../../../engine/pages/forms.ts";
import { DOCUMENT_EXTENSIONS, MAX_DOCUMENT_BYTES } from "../formats/index.ts";
import { READERS, showLanguage } from "./parts.tsx";

const LANGUAGES = ["en", "de", "fr", "es", "pt", "it"];

/** `children` say where the document goes. No audience is ever ticked, not even the one of a refused send. */
export function UploadForm(props: {
  action: string;
  button: string;
  typed: Form | undefined;
  children: Child;
}): Markup {
  const languages = Object.fromEntries(LANGUAGES.map((code) => [code, showLanguage(code)]));
  return (
    <form method="post" action={props.action} enctype="multipart/form-data" class="stack">
      <Field
        label="File"
        name="file"
        type="file"
        accept={DOCUMENT_EXTENSIONS.join(",")}
        hint={`Word, PDF, HTML, Markdown or text, up to ${MAX_DOCUMENT_BYTES / 1024 / 1024} MB.`}
        required
      />
      <fieldset>
        <legend>Who may read it?</legend>
        <Choice
          type="radio"
          name="audience"
          value="guest"
          label={READERS.guest}
          hint="Also anyone at the public endpoint, if it is on."
          required
        />
        <Choice
          type="radio"
          name="audience"
          value="staff"
          label={READERS.staff}
          hint="A guest's assistant never sees it."
          required
        />
      </fieldset>
      <div class="fields">
        {props.children}
        <Select
          label="Language"
          name="language"
          options={{ "": "Tell from the text", ...languages }}
          value={props.typed?.fields.language}
        />
      </div>
      <div class="actions">
        <button type="submit" name="step" value="preview" class="primary">
          Preview
        </button>
        <button type="submit" name="step" value="add">
          {props.button}
        </button>
      </div>
    </form>
  );
}
