import type { Child } from "hono/jsx";
import { Notice } from "../../../engine/pages/components.tsx";
import type { ConsoleSession } from "../../../engine/pages/session.ts";
import { sizeWarning } from "../archiving/due.ts";

/** A group may have no webhook, so its admins are told here too. */
export async function databaseSizeNotice({ services, group }: ConsoleSession): Promise<Child> {
  const warning = await sizeWarning(services.database(group.groupId), services.settings);
  return warning && <Notice tone="bad">{warning}.</Notice>;
}
