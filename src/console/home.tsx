import { Hono } from "hono";
import type { Services } from "../pipeline/services.ts";

export function homeRoutes({ settings }: Services): Hono {
  return new Hono().get("/", (c) =>
    c.html(
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <title>Hotel tools</title>
        </head>
        <body>
          <h1>Hotel tools</h1>
          <p>
            This MCP server lets an AI assistant work with a hotel group's records, under the caller's role.
          </p>
          <p>
            To connect, give your assistant the address <code>{settings.BASE_URL}/mcp</code> and your key, as{" "}
            <code>Authorization: Bearer</code>.
          </p>
        </body>
      </html>,
    ),
  );
}
