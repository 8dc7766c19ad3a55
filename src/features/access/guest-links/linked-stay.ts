import type { Services } from "../../../engine/services.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { rateLimited } from "../../../kernel/refusal.ts";
import { type LinkedStay, liveGuestLink } from "../store/directory.ts";
import { throttleStranger } from "../strangers.ts";
import { linkNotUsable, plainGuestCode } from "./rules.ts";

/** A hotel's Wi-Fi is one address, and connecting takes three tries. A code has 80 bits. */
export const GUEST_TRIES_PER_MINUTE = 30;

/** A right code spends a try too: otherwise a guesser who is being refused could still tell it apart. */
export async function findLinkedStay(
  services: Services,
  request: Request,
  code: string,
): Promise<LinkedStay> {
  const waitSeconds = await throttleStranger(services, request, "guest-link", GUEST_TRIES_PER_MINUTE);
  if (waitSeconds > 0) throw rateLimited`Too many tries. Wait ${waitSeconds} seconds, then try again.`;
  const stay = await liveGuestLink(
    services.directory,
    sha256(plainGuestCode(code)),
    new Date().toISOString(),
  );
  if (stay === undefined || (stay.group.isDemo && services.settings.DEPLOYMENT === "real")) {
    throw linkNotUsable();
  }
  return stay;
}
