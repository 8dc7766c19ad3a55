import { Card, type Markup, Table } from "../../../engine/pages/components.tsx";
import { Choice, Field, Select } from "../../../engine/pages/fields.tsx";
import type { Form } from "../../../engine/pages/forms.ts";
import type { AbsentColumn, MappingView } from "./mapping-form.ts";

type Typed = Form["fields"];
type Props = { readonly view: MappingView; readonly typed: Typed };

const optionsOf = (names: readonly string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, name]));

/** A drop-down that is left at its first entry sends nothing, so only a person's own choices are remembered. */
export function MappingCard({ view, typed }: Props): Markup {
  return (
    <div id="mapping">
      <Card title="How to read this file">
        <div class="stack">
          <p class="muted">An import remembers these choices for this hotel's files with the same header.</p>
          <Words view={view} typed={typed} />
          <Columns view={view} typed={typed} />
          <FixedValues view={view} typed={typed} />
          {(view.isRecalled || typed.forget) && (
            <Choice label="Forget the remembered choices" name="forget" checked={typed.forget === "true"} />
          )}
          <div class="actions">
            <button type="submit" name="step" value="preview">
              Apply these choices
            </button>
          </div>
        </div>
      </Card>
    </div>
  );
}

function DropDown(props: {
  label: string;
  name: string;
  typed: Typed;
  /** What holds while nothing is chosen. */
  standing: string;
  options: Readonly<Record<string, string>>;
}): Markup {
  const chosen = props.typed[props.name];
  return (
    <div class="field">
      <select name={props.name} aria-label={props.label}>
        <option value="">{chosen ? "Automatic" : props.standing}</option>
        {Object.entries(props.options).map(([value, words]) => (
          <option value={value} selected={value === chosen}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

function Columns({ view, typed }: Props): Markup {
  const options = { ...optionsOf(view.targets), ignore: "Leave out" };
  return (
    <>
      <h3>Columns</h3>
      <Table
        rows={view.columns}
        columns={[
          { label: "Your column", cell: ({ title }) => title },
          { label: "Sample cells", cell: ({ samples }) => <span class="muted">{samples.join(" · ")}</span> },
          {
            label: "Read as",
            cell: ({ title, readAs = "Not read" }) => (
              <DropDown
                label={`Read ${title} as`}
                name={`map:${title}`}
                standing={readAs}
                {...{ typed, options }}
              />
            ),
          },
        ]}
      />
    </>
  );
}

function Words({ view, typed }: Props): Markup | null {
  if (view.words.length === 0) return null;
  return (
    <>
      <h3>Words</h3>
      <Table
        rows={view.words}
        columns={[
          { label: "Your word", cell: ({ word }) => word },
          { label: "In", cell: ({ column }) => <code>{column}</code> },
          {
            label: "Means",
            cell: ({ column, word, choices, means = "Choose…" }) => (
              <DropDown
                label={`${word} means`}
                name={`value:${column}:${word}`}
                standing={means}
                typed={typed}
                options={optionsOf(choices)}
              />
            ),
          },
        ]}
      />
    </>
  );
}

function FixedValues({ view: { absent }, typed }: Props): Markup | null {
  if (absent.length === 0) return null;
  const control = ({ name, choices, fixed }: AbsentColumn): Markup => {
    const shared = { label: name, name: `set:${name}`, value: typed[`set:${name}`] };
    if (choices === undefined) return <Field {...shared} placeholder={fixed} />;
    return <Select {...shared} options={{ "": (!shared.value && fixed) || "None", ...optionsOf(choices) }} />;
  };
  const others = absent.filter(({ isNeeded }) => !isNeeded);
  return (
    <>
      <h3>Fixed values</h3>
      <p class="muted">Where the file lacks a column and every row has the same value, give it here.</p>
      {others.length < absent.length && (
        <div class="fields">{absent.filter(({ isNeeded }) => isNeeded).map(control)}</div>
      )}
      {others.length > 0 && (
        <details>
          <summary>Optional columns</summary>
          <div class="fields">{others.map(control)}</div>
        </details>
      )}
    </>
  );
}
