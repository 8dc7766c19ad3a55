import type { Tool } from "../engine/tools/define.ts";
import { desk } from "../features/desk/index.ts";
import { finance } from "../features/finance/index.ts";
import { chartOfAccounts } from "../features/finance/tools/chart-of-accounts.ts";
import { oversight } from "../features/oversight/index.ts";
import { reservations } from "../features/reservations/index.ts";
import { core } from "./core/index.ts";
import { travel } from "./travel/index.ts";

/** Every tool that an assistant can be given, in the order in which they are listed. */
export const CATALOGUE: readonly Tool[] = [
  ...core,
  ...desk,
  ...reservations,
  ...travel,
  ...finance,
  ...oversight,
];

/** Read through the same pipeline, and listed as MCP resources. */
export const RESOURCES: readonly Tool[] = [chartOfAccounts];
