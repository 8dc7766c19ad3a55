import type { Connection } from "../state.ts";

/** The demo group whose keys are handed out. */
const DEMO_GROUP = "coastal";

export function welcome({ keys }: Connection, baseUrl: string, connectionFile: string): string {
  const connectLines = Object.entries(keys).map(
    ([role, key]) =>
      `  claude mcp add --transport http hotel-${role.replace("_", "-")} ${baseUrl}/mcp --header "Authorization: Bearer ${key}"`,
  );
  const demo = [
    "Connect an assistant to the demo hotels, in one of these roles:",
    ...connectLines,
    "",
    `Public endpoint: ${baseUrl}/public/${DEMO_GROUP}/mcp (no key)`,
  ];
  const noDemo = ['Next: "hotel-tools group create", then "property add" and "key create".', ""];
  return [
    `hotel-tools is ready at ${baseUrl}/mcp`,
    "",
    ...(connectLines.length > 0 ? demo : noDemo),
    `Console:         ${baseUrl}/console`,
    `Operator key:    in ${connectionFile}`,
    "",
    "Press Ctrl+C to stop.",
  ].join("\n");
}
