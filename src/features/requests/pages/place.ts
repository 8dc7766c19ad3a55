// After a decision the same page returns, with the request still in its place. Its address lists what was decided there.

import { localPath } from "../../../engine/pages/forms.ts";
import type { ConsoleContext } from "../../../engine/pages/session.ts";
import { staticFile } from "../../../engine/pages/static.ts";
import { DEFAULT_PAGE_SIZE } from "../../../kernel/paging.ts";
import type { ShownRequest } from "./decisions.tsx";
import placeScript from "./place.browser.js";

export const PLACE_SCRIPT = staticFile("place.js", placeScript);

export function backToItsPlace(c: ConsoleContext, next: string, requestId: string): Response {
  const url = new URL(localPath(next), c.req.url);
  url.searchParams.set("decided", latest([...listIn(url.searchParams.get("decided")), requestId]).join(" "));
  return c.redirect(localPath(`${url.pathname}${url.search}#${requestId}`), 303);
}

export function decidedOn(c: ConsoleContext): string[] {
  return latest(listIn(new URL(c.req.url).searchParams.get("decided")));
}

/** Anyone can write an address, so the request must bear it out. */
export function isAmongDecided(
  { request_id, state, agreed_by }: ShownRequest,
  decided: readonly string[],
): boolean {
  return decided.includes(request_id) && (state !== "waiting" || agreed_by !== null);
}

function listIn(parameter: string | null): string[] {
  return parameter?.split(" ") ?? [];
}

function latest(requestIds: readonly string[]): string[] {
  return requestIds.slice(-DEFAULT_PAGE_SIZE);
}
