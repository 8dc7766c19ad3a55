import { Hono } from "hono";
import { Card, Empty, Facts, type Markup, Table } from "../../../engine/pages/components.tsx";
import { showWhen, showWord } from "../../../engine/pages/format.ts";
import { orRefusal, redirectSaying } from "../../../engine/pages/forms.ts";
import { page } from "../../../engine/pages/layout.tsx";
import type { ConsoleContext, ConsoleEnv } from "../../../engine/pages/session.ts";
import { perform } from "../../../engine/pipeline/operation.ts";
import { Refusal } from "../../../kernel/refusal.ts";
import { UNDO_DAYS } from "../history/store/imports.ts";
import { type HotelFeeds, listFeeds } from "../operations/feeds.ts";
import { checkUndo, type ImportSummary, undoImport } from "../operations/undo.ts";

const TITLE = "Undo an import";

export const undoRoutes: Hono<ConsoleEnv> = new Hono<ConsoleEnv>()
  .get("/:id/undo", async (c) => {
    const checked = await orRefusal(perform(c.var.session, checkUndo, { import_id: c.req.param("id") }));
    return checked instanceof Refusal ? refusedPage(c, checked) : confirmationPage(c, checked);
  })
  .post("/:id/undo", async (c) => {
    const undone = await orRefusal(undoImport(c.var.session, c.req.param("id")));
    if (undone instanceof Refusal) return refusedPage(c, undone);
    return redirectSaying(c, `${c.var.session.base}/data`, `${undone.import_id} has been undone.`);
  });

export function RecentImports(props: {
  imports: readonly ImportSummary[];
  hotels: readonly HotelFeeds[];
  base: string;
}): Markup {
  const { imports, hotels, base } = props;
  return (
    <Card title="Recent imports">
      <Table
        rows={imports}
        columns={[
          {
            label: "Import",
            cell: ({ import_id, started_at }) => (
              <>
                {import_id}
                <small>{showWhen(started_at)}</small>
              </>
            ),
          },
          { label: "Data", cell: ({ kind }) => showWord(kind) },
          { label: "Hotel", cell: (past) => hotelNames(past, hotels) },
          {
            label: "Wrote",
            cell: ({ created, updated }) => `${count(created)} new, ${count(updated)} changed`,
          },
          {
            label: "State",
            cell: ({ import_id, state }) => (
              <>
                {showWord(state)}{" "}
                {state !== "undone" && <a href={`${base}/data/imports/${import_id}/undo`}>Undo…</a>}
              </>
            ),
          },
        ]}
        empty={<Empty title="No recent imports">An import can be undone here for {UNDO_DAYS} days.</Empty>}
      />
    </Card>
  );
}

async function confirmationPage(c: ConsoleContext, past: ImportSummary): Promise<Response> {
  const { base } = c.var.session;
  const hotels = await perform(c.var.session, listFeeds);
  return page(
    c,
    {
      title: TITLE,
      lead: "The feed gets its earlier date back too. To have this data again, import the file again.",
    },
    <Card title={past.import_id}>
      <form class="stack" method="post" action={`${base}/data/imports/${past.import_id}/undo`}>
        <Facts
          of={{
            Data: showWord(past.kind),
            Hotel: hotelNames(past, hotels),
            Imported: showWhen(past.started_at),
            "Records to remove": count(past.created),
            "Records to change back": count(past.updated),
          }}
        />
        <div class="actions">
          <button type="submit" class="danger">
            Undo this import
          </button>
          <a class="button" href={`${base}/data`}>
            Keep it
          </a>
        </div>
      </form>
    </Card>,
  );
}

async function refusedPage(c: ConsoleContext, refusal: Refusal): Promise<Response> {
  return page(
    c,
    { title: TITLE, refusal },
    <p>
      <a href={`${c.var.session.base}/data`}>Back to Data</a>
    </p>,
  );
}

function hotelNames({ properties }: ImportSummary, hotels: readonly HotelFeeds[]): string {
  return properties.map((id) => hotels.find((hotel) => hotel.id === id)?.name ?? id).join(", ") || "All";
}

function count(number: number): string {
  return number.toLocaleString("en");
}
