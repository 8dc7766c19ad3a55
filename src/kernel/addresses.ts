export const LOOPBACK: readonly string[] = ["localhost", "127.0.0.1", "[::1]"];

export function isLoopback(url: URL): boolean {
  return LOOPBACK.includes(url.hostname);
}
