import { unavailable } from "../domain/refusal.ts";
import type { PolicyIndex } from "../policy/search.ts";

export function policyLoader(_assets: Fetcher): (groupId: string) => Promise<PolicyIndex> {
  return () => Promise.reject(unavailable`This group's policy index has not been built.`);
}
