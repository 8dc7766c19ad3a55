import { type Markup, Notice, Snippet } from "../../../../engine/pages/components.tsx";
import { isLoopback } from "../../../../kernel/addresses.ts";

const SERVER_NAME = "hotel-tools";

interface Client {
  readonly name: string;
  readonly steps: readonly string[];
  readonly paste: string;
  /** It calls from its maker's servers, not from the person's computer. */
  readonly isHosted?: true;
}

function json(value: object): string {
  return JSON.stringify(value, null, 2);
}

function clientsOf(origin: string): Client[] {
  const url = `${origin}/mcp`;
  const bridge = {
    command: "hotel-tools",
    args: ["stdio", "--url", origin],
    env: { HOTEL_MCP_API_KEY: "YOUR_KEY" },
  };
  return [
    {
      name: "Claude (web and desktop)",
      steps: [
        "Open Customize, then Connectors, and choose Add custom connector. On a Team or Enterprise plan an owner does this once for everyone.",
        "Paste this address, choose Connect and sign in.",
      ],
      paste: url,
      isHosted: true,
    },
    {
      name: "ChatGPT",
      steps: [
        "On the web, open chatgpt.com/plugins, choose the plus button, then Add custom MCP server. If that is missing, ask your workspace's admin.",
        "Give it a name, paste this address as the Server URL and pick OAuth. Accept the warning, choose Create as a plugin and sign in.",
      ],
      paste: url,
      isHosted: true,
    },
    {
      name: "Claude Code",
      steps: ["Run this in a terminal.", "In Claude Code, type /mcp and sign in."],
      paste: `claude mcp add --transport http ${SERVER_NAME} ${url}`,
    },
    {
      name: "Cursor",
      steps: [
        "Add this to ~/.cursor/mcp.json.",
        "Connect it in Cursor Settings, under Tools & MCP, and sign in.",
      ],
      paste: json({ mcpServers: { [SERVER_NAME]: { url } } }),
    },
    {
      name: "VS Code",
      steps: [
        "Run the command MCP: Open User Configuration, and add this.",
        "Choose Start above the entry, and sign in.",
      ],
      paste: json({ servers: { [SERVER_NAME]: { type: "http", url } } }),
    },
    {
      name: "A client that only starts local programs",
      steps: [
        "Make a key under Connections in the console, and ask whoever runs this server for the hotel-tools program.",
        "Add this to the client's configuration, with your key in place of YOUR_KEY.",
      ],
      paste: json({ mcpServers: { [SERVER_NAME]: bridge } }),
    },
  ];
}

/** Copy-and-paste set-up for each client. Its page loads `copy.js`. */
export function SetUp({ origin }: { origin: string }): Markup {
  const isLocal = isLoopback(new URL(origin));
  return (
    <>
      <p class="muted">
        Give your assistant this address and sign in. It then works under your name, in the role you choose.
      </p>
      <Snippet text={`${origin}/mcp`} label="the address" />
      <div>
        {clientsOf(origin).map(({ name, steps, paste, isHosted }) => (
          <details class="client" name="client">
            <summary>{name}</summary>
            <div class="stack">
              {isLocal && isHosted && (
                <Notice tone="warn">
                  This client needs a deployed server: it cannot reach one on your computer.
                </Notice>
              )}
              <ol>
                {steps.map((step) => (
                  <li>{step}</li>
                ))}
              </ol>
              <Snippet text={paste} label={`the set-up for ${name}`} />
            </div>
          </details>
        ))}
      </div>
    </>
  );
}
