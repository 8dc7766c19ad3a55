import { Hono } from "hono";
import { PostButton } from "../engine/pages/fields.tsx";
import { redirectSaying } from "../engine/pages/forms.ts";
import type { ConsoleEnv, Pages } from "../engine/pages/session.ts";
import { mayResetDemo, resetDemo } from "./load/finance.ts";

const routes = new Hono<ConsoleEnv>().post("/", async (c) => {
  await resetDemo(c.var.session);
  return redirectSaying(
    c,
    `${c.var.session.base}/finance`,
    "The demo's four problems are back. The audit log is kept.",
  );
});

export const pages: Pages = {
  sections: [
    {
      path: "/finance/reset-demo",
      rank: 20,
      links: [],
      roles: ["finance", "manager"],
      perMinute: (settings) => settings.DEMO_RESETS_PER_MINUTE,
      routes,
    },
  ],
  parts: {
    "morning checks": (session) =>
      mayResetDemo(session) && (
        <details>
          <summary class="button">Reset demo</summary>
          <div class="stack">
            <p>
              This deletes Cape Harbour's finance data and all its fixes, with anything that you imported or
              approved there. It cannot be undone.
            </p>
            <PostButton action={`${session.base}/finance/reset-demo`} kind="danger">
              Delete and reset
            </PostButton>
          </div>
        </details>
      ),
  },
};
