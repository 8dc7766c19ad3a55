import type { Settings } from "../domain/settings.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Hosted assistants that may send their own Origin. `ALLOWED_ORIGINS` adds more. */
const CONNECTOR_ORIGINS = [
  "https://claude.ai",
  "https://claude.com",
  "https://chatgpt.com",
  "https://chat.openai.com",
];

export function isLoopback(url: URL): boolean {
  return LOOPBACK.includes(url.hostname);
}

/** Keeps out DNS rebinding, and links built from a Host that someone else chose. */
export function isOwnHost(url: URL, settings: Settings): boolean {
  const base = new URL(settings.BASE_URL);
  return isLoopback(base) ? isLoopback(url) : url.host === base.host;
}

export function isAllowedOrigin(origin: string | null, url: URL, settings: Settings): boolean {
  if (origin === null || origin === url.origin) return true;
  if (isLoopback(url) && LOOPBACK.some((name) => origin === `${url.protocol}//${name}:${url.port}`))
    return true;
  return CONNECTOR_ORIGINS.includes(origin) || settings.ALLOWED_ORIGINS.includes(origin);
}
