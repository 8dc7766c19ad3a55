import { actionOf, resultOf, runRecorded } from "../../../engine/pipeline/recorded.ts";
import type { Services } from "../../../engine/services.ts";
import { Credentials } from "../store/credentials.ts";
import { standingOfCredential } from "../store/directory.ts";
import { kvWith } from "./kv.ts";

/** All that a token holds. */
export interface ConnectionRef {
  readonly groupId: string;
  readonly connectionId: string;
}

/** What the library calls the user. It puts this in the KV key of each grant and token. */
export function userIdOf({ groupId, connectionId }: ConnectionRef): string {
  return `${groupId}.${connectionId}`;
}

const GRANT_OR_TOKEN_KEY = /^(?:grant|token):([^.:]+)\.([^:]+):/;

/**
 * The library revokes by deleting from KV, which can lag a minute, and tells nobody. It deletes only once
 * it has checked the client and the token (or seen a code replayed), so that is when the connection ends.
 */
export function endingConnections(kv: KVNamespace, services: Services): KVNamespace {
  let ending: Promise<void> | undefined;
  return kvWith(kv, {
    async delete(key: string): Promise<void> {
      const [, groupId, connectionId] = GRANT_OR_TOKEN_KEY.exec(key) ?? [];
      // One request revokes one grant, however many tokens it has.
      if (groupId && connectionId) ending ??= endConnection(services, { groupId, connectionId });
      await ending;
      await kv.delete(key);
    },
  });
}

async function endConnection(services: Services, { groupId, connectionId }: ConnectionRef): Promise<void> {
  const standing = await standingOfCredential(services.directory, groupId, connectionId);
  if (standing === undefined || standing.credential.revokedAt !== null) return;
  const { group, person, credential } = standing;
  const holder = {
    groupId,
    hashKey: group.hashKey,
    role: credential.role,
    subject: person.subject,
    credentialId: connectionId,
  };
  const credentials = new Credentials(services.database(groupId));
  const outcome = await runRecorded(services, actionOf(holder, "connection.end"), async (note) => {
    note({ target: connectionId, detail: "token revoked" });
    const isLive = (await credentials.find(connectionId))?.revokedAt === null;
    const changes = isLive ? credentials.revoke(connectionId, new Date().toISOString()) : [];
    return { result: null, changes, changesAccess: isLive };
  });
  resultOf(outcome);
}
