import type { DemoKeys } from "../../../src/demo/load/index.ts";
import type { ListedTool } from "../../../src/engine/pipeline/catalogue.ts";
import { TOOL_ROLES, type ToolRole } from "../../../src/kernel/roles.ts";
import type { Measure } from "../measure.ts";
import { ask, callTool } from "../wire.ts";

const HOTEL = { property: "beach-resort" };
const STAY = { booking_id: "BR-1042" };

const COMMON_CALLS: readonly (readonly [role: ToolRole, tool: string, args: object])[] = [
  ["guest", "get_context", {}],
  ["guest", "search_policy", { ...HOTEL, question: "Can I bring my dog?" }],
  ["front_desk", "lookup_booking", STAY],
  ["front_desk", "get_booking", STAY],
  ["front_desk", "list_bookings", { ...HOTEL, view: "in_house" }],
  ["front_desk", "get_briefing", HOTEL],
  ["manager", "list_requests", {}],
  ["finance", "get_daily_report", HOTEL],
  ["finance", "run_morning_checks", HOTEL],
  ["auditor", "get_audit_log", {}],
];

interface Size {
  readonly role: ToolRole;
  readonly call: string;
  readonly bytes: number;
  /** The part that a client puts before its model. */
  readonly read: number;
}

export const bytes: Measure = {
  name: "bytes",
  title: "bytes of each role's tools, and of common results on the demo",

  async run({ admin, urls }) {
    const { keys } = await admin.request<{ keys: DemoKeys }>("POST", "/demo", {});
    const sizes: Size[] = [];
    for (const role of TOOL_ROLES) {
      const listing = await ask<{ tools: ListedTool[] }>(urls.governed, keys[role] ?? "", "tools/list");
      const read = listing.tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        inputSchema,
      }));
      sizes.push({ role, call: "tools/list", bytes: sizeOf(listing), read: sizeOf(read) });
    }
    for (const [role, call, args] of COMMON_CALLS) {
      const result = await callTool(urls.governed, keys[role] ?? "", call, args);
      sizes.push({ role, call, bytes: sizeOf(result), read: sizeOf(result.structuredContent) });
    }
    return { json: sizes, rows: sizes.map(({ read, ...size }) => ({ ...size, "a model reads": read })) };
  },
};

function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
