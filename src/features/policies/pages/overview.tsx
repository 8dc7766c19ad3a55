import { Card, Empty, Facts, type Markup, Notice, Table } from "../../../engine/pages/components.tsx";
import { Field, Hidden, Select } from "../../../engine/pages/fields.tsx";
import { showWord } from "../../../engine/pages/format.ts";
import { type Form, orRefusal, type Refused, readForm } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext } from "../../../engine/pages/session.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { MAX_TEXT_CHARACTERS } from "../../../kernel/limits.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { listPolicies, type PolicyList } from "../operations/list.ts";
import { type Trial, tryQuestion } from "../operations/try.ts";
import { mayChange } from "../rules.ts";
import { COUNTED_DAYS } from "../store/searches.ts";
import type { DocumentSummary } from "../summaries.ts";
import { AudienceBadge, Quote, showEffective, showLanguage } from "./parts.tsx";
import { UploadForm } from "./upload-form.tsx";

interface Asked {
  readonly form: Form;
  readonly trial: Trial | Refusal;
}

export async function overviewPage(c: ConsoleContext, refused?: Refused, asked?: Asked): Promise<Response> {
  const { session } = c.var;
  const list = await perform(session, listPolicies);
  const path = `${session.base}/policies`;
  const hotels = Object.fromEntries(list.hotels.map(({ property, name }) => [property, name]));
  const places = mayChange(session.caller, null) ? { "": "Every hotel", ...hotels } : hotels;
  return page(
    c,
    {
      title: "Policies",
      lead: "The documents that assistants answer from. A change holds from the next search.",
      refusal: refused?.refusal,
    },
    <>
      {list.folder_problem && <Notice tone="bad">{list.folder_problem}</Notice>}
      <Documents list={list} path={path} />
      <div class="columns">
        <Card title="Add a document">
          <UploadForm action={path} button="Add without a preview" typed={refused?.form}>
            <Select label="Holds at" name="property" options={places} value={refused?.form.fields.property} />
          </UploadForm>
        </Card>
        <div class="stack">
          {list.hotels.length > 0 && <TryQuestion path={path} hotels={hotels} asked={asked} />}
          <NotConfident {...list.recent} />
        </div>
      </div>
    </>,
  );
}

/** Posted, so that a question stays out of addresses and their logs. */
export async function answerQuestion(c: ConsoleContext): Promise<Response> {
  const form = await readForm(c);
  const { question, property } = form.fields;
  const trial = await orRefusal(perform(c.var.session, tryQuestion, { question, property }));
  return overviewPage(c, undefined, { form, trial });
}

function Documents({ list, path }: { list: PolicyList; path: string }): Markup {
  const hotelName = (property: string): string =>
    list.hotels.find((hotel) => hotel.property === property)?.name ?? `${property} (no such hotel)`;
  const named = (document: DocumentSummary): Markup => {
    const { id, name, version } = document;
    const notes = [
      id === null && "From the policy folder",
      version !== null && `Version ${version}`,
      showEffective(document),
    ];
    return (
      <>
        {id === null ? name : <a href={`${path}/${id}`}>{name}</a>}
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </>
    );
  };
  return (
    <Card title="What is indexed">
      <Table
        rows={[...list.policies, ...list.folder]}
        columns={[
          { label: "Document", cell: named },
          { label: "Read by", cell: (document) => <AudienceBadge of={document} /> },
          {
            label: "Hotel",
            cell: ({ property }) => (property === null ? "Every hotel" : hotelName(property)),
          },
          { label: "Language", cell: ({ language }) => showLanguage(language) },
          { label: "Passages", isNumber: true, cell: ({ passages }) => passages },
        ]}
        empty={
          list.folder_problem === null && (
            <Empty title="No documents yet">
              Add your house rules, terms or FAQ below, and assistants can quote them.
            </Empty>
          )
        }
      />
      {list.folder.length > 0 && (
        <p class="muted">Only the operator changes the files of the policy folder.</p>
      )}
    </Card>
  );
}

function TryQuestion(props: {
  path: string;
  hotels: Record<string, string>;
  asked: Asked | undefined;
}): Markup {
  const { path, hotels, asked } = props;
  const [first = "", another] = Object.keys(hotels);
  return (
    <div id="try">
      <Card title="Try a question as a guest">
        <form method="post" action={`${path}/try#try`} class="stack">
          <Field
            label="Question"
            name="question"
            value={asked?.form.fields.question}
            placeholder="Can I bring my dog?"
            maxlength={MAX_TEXT_CHARACTERS}
            required
          />
          {another === undefined ? (
            <Hidden values={{ property: first }} />
          ) : (
            <Select label="Asked at" name="property" options={hotels} value={asked?.form.fields.property} />
          )}
          <div class="actions">
            <button type="submit">Ask</button>
          </div>
        </form>
        {asked && <Answer trial={asked.trial} />}
      </Card>
    </div>
  );
}

function Answer({ trial }: Pick<Asked, "trial">): Markup {
  if (trial instanceof Refusal) return <Notice tone="bad">{trial.message}</Notice>;
  return (
    <div class="stack">
      <Notice tone={trial.confident ? "info" : "warn"}>
        {trial.confident
          ? "The search is confident. An assistant answers from these passages."
          : "The search is not confident. An assistant is told not to guess."}
      </Notice>
      {trial.passages.map(({ heading, text, sourceFile }) => (
        <Quote title={heading} text={text} source={sourceFile} />
      ))}
    </div>
  );
}

function NotConfident({ searches, not_confident, topics }: PolicyList["recent"]): Markup {
  const byTopic = topics.map((row) => [showWord(row.topic), `${row.not_confident} of ${row.searches}`]);
  return (
    <Card title="What the documents lack">
      <p>
        {searches === 0
          ? `Nobody has searched in the last ${COUNTED_DAYS} days.`
          : `Searches that were not confident in the last ${COUNTED_DAYS} days: ${not_confident} of ${searches}.`}
      </p>
      {topics.length > 0 && <Facts of={Object.fromEntries(byTopic)} />}
      <p class="muted">Searches are counted by topic. Nobody's words are kept.</p>
    </Card>
  );
}
