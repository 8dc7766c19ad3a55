import { allOf } from "../../../engine/feature.ts";
import { Card, Empty, type Markup, Table } from "../../../engine/pages/components.tsx";
import { Field, Select } from "../../../engine/pages/fields.tsx";
import { showWhen, showWord } from "../../../engine/pages/format.ts";
import type { Form } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext } from "../../../engine/pages/session.ts";
import { staticFile } from "../../../engine/pages/static.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { type HotelFeeds, listFeeds } from "../operations/feeds.ts";
import { listImports } from "../operations/undo.ts";
import { MappingCard } from "./mapping.tsx";
import type { MappingView } from "./mapping-form.ts";
import { Report } from "./report.tsx";
import { RecentImports } from "./undo.tsx";
import uploadScript from "./upload.browser.js";
import { MAX_FILE_BYTES, type Outcome, tooLarge } from "./upload.ts";

export const UPLOAD_SCRIPT = staticFile("upload.js", uploadScript);

type Typed = Form["fields"];

export async function dataPage(
  c: ConsoleContext,
  typed: Typed,
  result?: Outcome | Refusal,
  view?: MappingView,
): Promise<Response> {
  const { base, services } = c.var.session;
  const kinds = allOf(services.features, "importKinds").map(({ name }) => name);
  const hotels = await perform(c.var.session, listFeeds);
  const { imports } = await perform(c.var.session, listImports);
  const [refusal, outcome] = result instanceof Refusal ? [result] : [undefined, result];
  const lead =
    "Load a file as your PMS or spreadsheet saves it. You see what it holds before anything is written.";
  return page(
    c,
    { title: "Data", lead, refusal, scripts: [UPLOAD_SCRIPT] },
    <>
      <form id="upload" class="stack" method="post" action={`${base}/data`} enctype="multipart/form-data">
        <Card title="Import a file">
          <Choices kinds={kinds} hotels={hotels} typed={typed} />
        </Card>
        <div id="result" class="stack" tabindex={-1}>
          {outcome && <Report {...outcome} />}
          {view && !outcome?.isWritten && <MappingCard view={view} typed={typed} />}
        </div>
      </form>
      <div id="feeds" class="stack">
        <Feeds hotels={hotels} />
        <RecentImports imports={imports} hotels={hotels} base={base} />
      </div>
      <Card title="Templates">
        <div class="actions">
          {kinds.map((name) => (
            <a class="button" href={`${base}/data/templates/${name}`}>
              {name}.csv
            </a>
          ))}
        </div>
      </Card>
    </>,
  );
}

function Choices(props: { kinds: readonly string[]; hotels: readonly HotelFeeds[]; typed: Typed }): Markup {
  const { kinds, hotels, typed } = props;
  const kindNames = Object.fromEntries(kinds.map((name) => [name, showWord(name)]));
  const hotelNames = Object.fromEntries(hotels.map(({ id, name }) => [id, name]));
  const fromFile = { "": "As the file shows" };
  return (
    <div class="stack">
      <Field
        label="File"
        name="file"
        type="file"
        required
        hint="CSV or tab text up to 10 MB, or an Excel workbook up to 2 MB. The server keeps no copy."
        data-max-bytes={MAX_FILE_BYTES}
        data-too-large={tooLarge().message}
      />
      <div class="fields">
        <Select
          label="It holds"
          name="kind"
          options={kindNames}
          value={typed.kind ?? (hotels.length === 0 ? "properties" : "bookings")}
        />
        <Select
          label="Hotel"
          name="property"
          options={{ ...fromFile, ...hotelNames }}
          value={typed.property ?? ""}
        />
        <Select
          label="Date order"
          name="date_order"
          options={{ ...fromFile, dmy: "Day first: 31/12/2026", mdy: "Month first: 12/31/2026" }}
          value={typed.date_order}
        />
        <Select
          label="Decimal mark"
          name="decimal"
          options={{ ...fromFile, point: "Point: 1,234.50", comma: "Comma: 1.234,50" }}
          value={typed.decimal}
        />
        <Select
          label="A file of bookings holds"
          name="complete"
          options={{ "": "Some bookings", true: "Every booking of its dates" }}
          value={typed.complete}
        />
        <Field label="Sheet (optional)" name="sheet" value={typed.sheet} />
        <Field
          label="Encoding (optional)"
          name="encoding"
          value={typed.encoding}
          placeholder="windows-1250"
        />
      </div>
      <div class="actions">
        <button type="submit" name="step" value="preview">
          Preview
        </button>
      </div>
    </div>
  );
}

function Feeds({ hotels }: { hotels: readonly HotelFeeds[] }): Markup {
  const rows = hotels.flatMap(({ name, feeds }) => feeds.map((feed) => ({ ...feed, hotel: name })));
  return (
    <Card title="Feeds">
      <Table
        rows={rows}
        columns={[
          { label: "Hotel", cell: ({ hotel }) => hotel },
          { label: "Data", cell: ({ kind }) => showWord(kind) },
          {
            label: "As of",
            cell: ({ asOf }) => (
              <>
                <time datetime={asOf}>{showWhen(asOf)}</time>
                <small>{asOf.slice(0, 16).replace("T", " ")} UTC</small>
              </>
            ),
          },
        ]}
        empty={
          <Empty title="Nothing imported yet">Each finished import is dated here, hotel by hotel.</Empty>
        }
      />
    </Card>
  );
}
