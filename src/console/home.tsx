import { Hono } from "hono";
import { plainPage } from "../engine/pages/layout.tsx";
import { COPY_SCRIPT } from "../engine/pages/static.ts";
import type { Services } from "../engine/services.ts";
import { SetUp } from "../features/access/pages/index.ts";

const LEAD =
  "This MCP server lets an AI assistant work with a hotel group's bookings and policies. Each role sees only what it should, risky changes wait for a person, and every call is recorded.";

export function homeRoutes({ settings }: Services): Hono {
  return new Hono().get("/", (c) =>
    plainPage(
      c,
      { title: "Your hotel, in your assistant", lead: LEAD, scripts: [COPY_SCRIPT] },
      <>
        <a class="button primary" href="/console">
          Open the staff console
        </a>
        <h2>Connect your assistant</h2>
        <SetUp origin={settings.BASE_URL} />
        <p class="muted">
          A script sends its key to the same address, as <code>Authorization: Bearer</code>.
        </p>
      </>,
    ),
  );
}
