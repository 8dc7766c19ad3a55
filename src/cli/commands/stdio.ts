import type { Command } from "commander";
import { localApi, privateOrigin } from "../api.ts";
import { action, type Invocation } from "../command.ts";
import { wrongUsage } from "../failure.ts";

export function addStdioCommand(program: Command): void {
  program
    .command("stdio")
    .description("bridge a stdio-only client to a server, with the key in HOTEL_MCP_API_KEY")
    .action(action(stdio));
}

async function stdio({ state, url }: Invocation<object>): Promise<null> {
  const key = process.env.HOTEL_MCP_API_KEY?.trim() ?? "";
  if (!/^[!-~]+$/.test(key)) throw wrongUsage("stdio needs a key in the variable HOTEL_MCP_API_KEY.");
  const remote = url === undefined ? undefined : privateOrigin(url);
  const { bridge } = await import("../stdio-bridge.ts");
  await bridge(() => ({ origin: remote ?? localApi(state).url, key }));
  return null;
}
