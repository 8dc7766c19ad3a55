import { isLoopback, LOOPBACK } from "./addresses.ts";
import type { Settings } from "./settings.ts";

/** Hosted assistants that may send their own Origin. `ALLOWED_ORIGINS` adds more. */
const CONNECTOR_ORIGINS = [
  "https://claude.ai",
  "https://claude.com",
  "https://chatgpt.com",
  "https://chat.openai.com",
];

/** Keeps out DNS rebinding, and links built from a Host that someone else chose. */
export function isOwnHost(url: URL, settings: Settings): boolean {
  const base = new URL(settings.BASE_URL);
  return isLoopback(base) ? isLoopback(url) : url.host === base.host;
}

/** Some clients force a sign-in on any host that has OAuth documents, so the keyless endpoint may have its own. */
export function isPublicHost(url: URL, { PUBLIC_URL }: Settings): boolean {
  return PUBLIC_URL !== undefined && url.host === new URL(PUBLIC_URL).host;
}

export function publicEndpointOf(groupId: string, settings: Settings): string {
  return `${settings.PUBLIC_URL ?? settings.BASE_URL}/public/${groupId}/mcp`;
}

export function isAllowedOrigin(origin: string, url: URL, settings: Settings): boolean {
  if (origin === url.origin) return true;
  if (isLoopback(url) && LOOPBACK.some((name) => origin === `${url.protocol}//${name}:${url.port}`))
    return true;
  return CONNECTOR_ORIGINS.includes(origin) || settings.ALLOWED_ORIGINS.includes(origin);
}
