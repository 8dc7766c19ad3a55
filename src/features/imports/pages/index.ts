import { Hono } from "hono";
import { kindNamed } from "../../../engine/importing/define.ts";
import { orRefusal } from "../../../engine/pages/forms.ts";
import type { ConsoleContext, ConsoleEnv, Pages, Section } from "../../../engine/pages/session.ts";
import { denied, Refusal } from "../../../kernel/refusal.ts";
import type { MappingView } from "./mapping-form.ts";
import { dataPage, UPLOAD_SCRIPT } from "./page.tsx";
import { undoRoutes } from "./undo.tsx";
import { readUpload, runUpload } from "./upload.ts";

/** There is no export here: an admin does not read guests' data. */
const dataSection: Section = {
  path: "/data",
  rank: 80,
  links: [{ label: "Data", path: "/data" }],
  roles: ["admin"],
  routes: new Hono<ConsoleEnv>()
    .use((c, next) => {
      if (c.var.session.services.settings.DEPLOYMENT !== "demo") return next();
      throw denied`A demo deployment takes no imports.`;
    })
    .get("/", (c) => dataPage(c, {}))
    .post("/", receive)
    .route("/imports", undoRoutes)
    .get("/templates/:kind", (c) => {
      const { name, columns } = kindNamed(c.var.session.services.features, c.req.param("kind"));
      return c.body(`${Object.keys(columns).join(",")}\r\n`, 200, {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": `attachment; filename="${name}.csv"`,
      });
    }),
};

export const pages: Pages = { sections: [dataSection], scripts: [UPLOAD_SCRIPT] };

async function receive(c: ConsoleContext): Promise<Response> {
  const upload = await orRefusal(readUpload(c));
  if (upload instanceof Refusal) return dataPage(c, {}, upload);
  let view: MappingView | undefined;
  const result = await orRefusal(
    runUpload(c.var.session, upload, (shown) => {
      view = shown;
    }),
  );
  return dataPage(c, upload.fields, result, view);
}
