import { unavailable } from "../kernel/refusal.ts";

/** Null if there is no such asset. One that cannot be read is refused, so that it is never taken for absent. */
export async function readAsset(assets: Fetcher, path: string): Promise<string | null> {
  try {
    // The binding ignores the host.
    const response = await assets.fetch(`https://assets.invalid/${path}`);
    const body = await response.text();
    if (response.ok) return body;
    if (response.status === 404) return null;
  } catch {
    // Refused below, as any other status is.
  }
  throw unavailable`The files that were deployed with the server cannot be read right now. Try again shortly, and do not guess.`;
}
