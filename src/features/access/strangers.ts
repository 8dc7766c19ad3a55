// Those who bring no credential are told apart by their address.
import type { Services } from "../../engine/services.ts";
import { sha256 } from "../../kernel/hashing.ts";

/** Spends one of the sender's tries at a door that needs no credential: gives 0, or the seconds until there is one. */
export function throttleStranger(
  { throttle }: Services,
  request: Request,
  door: string,
  perMinute: number,
): Promise<number> {
  return throttle(
    `${door} ${sha256(networkOf(request.headers.get("CF-Connecting-IP") ?? "unknown"))}`,
    perMinute,
  );
}

/** One IPv6 customer holds a whole /64, so that is what counts as one visitor. */
export function networkOf(address: string): string {
  if (!address.includes(":") || address.includes(".")) return address;
  const [before = [], after = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const zeros = Array.from({ length: Math.max(0, 8 - before.length - after.length) }, () => "0");
  const groups = [...before, ...zeros, ...after].slice(0, 4);
  return groups.map((group) => Number.parseInt(group, 16).toString(16)).join(":");
}
