export async function readAsset(assets: Fetcher, path: string): Promise<string | null> {
  try {
    // The binding ignores the host.
    const response = await assets.fetch(`https://assets.invalid/${path}`);
    const body = await response.text();
    return response.ok ? body : null;
  } catch {
    return null;
  }
}
