import type { AdminApi } from "./api.ts";

/** The words that hand over the set-up link, or null where the server needs none. */
export async function offerSetUp(api: AdminApi): Promise<string | null> {
  const { url } = await api.request<{ url: string | null }>("POST", "/set-up-link");
  return (
    url &&
    `Open this link within an hour to make your hotel group and become its admin. It works once:\n  ${url}`
  );
}
