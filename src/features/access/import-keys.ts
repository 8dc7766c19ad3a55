import type { Services } from "../../engine/services.ts";
import type { ImportKey } from "../../kernel/caller.ts";
import { hasExpired } from "../../kernel/dates.ts";
import { sha256 } from "../../kernel/hashing.ts";
import { IMPORTER } from "../../kernel/roles.ts";
import { standingBySecret } from "./store/directory.ts";

/** null unless the token is a live import key. It is read afresh each time, so a revocation holds at once. */
export async function importKeyOf(
  { directory, settings }: Services,
  token: string | null,
): Promise<ImportKey | null> {
  if (!token?.startsWith(`hmcp_${IMPORTER}_`)) return null;
  const standing = await standingBySecret(directory, sha256(token));
  if (standing?.credential.role !== IMPORTER) return null;
  const { credential, person, group } = standing;
  if (credential.revokedAt !== null || person.disabledAt !== null || hasExpired(credential)) return null;
  if (group.isDemo && settings.DEPLOYMENT === "real") return null;
  return {
    role: IMPORTER,
    groupId: group.groupId,
    hashKey: group.hashKey,
    accessVersion: group.accessVersion,
    personId: person.personId,
    subject: person.subject,
    credentialId: credential.credentialId,
    properties: credential.properties,
  };
}
