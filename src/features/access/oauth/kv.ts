// The OAuth library has no hooks around its storage, so it is handed a KV with some methods replaced.
type Methods = Pick<KVNamespace, "get" | "put" | "list" | "delete">;

const WRITE_INTERVAL_MS = 1100;
const MAX_WRITE_TRIES = 3;

export function kvWith(kv: KVNamespace, replaced: Partial<Methods>): KVNamespace {
  const methods: Methods = {
    get: kv.get.bind(kv),
    put: kv.put.bind(kv),
    list: kv.list.bind(kv),
    delete: kv.delete.bind(kv),
    ...replaced,
  };
  return methods as KVNamespace;
}

/**
 * For a registration. The record still names the library's full term, so the library sees no reason to renew it,
 * as it otherwise would for anyone who revokes a made-up token.
 */
export function expiringIn(seconds: number, kv: KVNamespace): KVNamespace {
  return kvWith(kv, { put: (key, value) => kv.put(key, value, { expirationTtl: seconds }) });
}

/** KV takes one write a second to a key, and a grant is written at consent and again at the exchange. */
export function waitingOutWriteLimit(kv: KVNamespace): KVNamespace {
  return kvWith(kv, {
    async put(key, value, options) {
      for (let tries = 1; ; tries++) {
        try {
          return await kv.put(key, value, options);
        } catch (error) {
          if (tries === MAX_WRITE_TRIES || !String(error).includes("429 Too Many Requests")) throw error;
        }
        await scheduler.wait(WRITE_INTERVAL_MS);
        // Repeats of one refresh all write the same.
        if ((await kv.get(key)) === value) return;
      }
    },
  });
}
