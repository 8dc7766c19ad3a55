import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, bodyOf } from "../../engine/api.ts";
import { perform } from "../../engine/pipeline/operation.ts";
import type { Services } from "../../engine/services.ts";
import { sha256 } from "../../kernel/hashing.ts";
import { askForSync, connectPms } from "./operations.ts";
import { awaitSync, hookSecret } from "./status.ts";
import { hurrySync } from "./sync/routine.ts";

const syncRequest = z.strictObject({
  property: z.string().optional(),
  asked_at: z.iso.datetime().optional(),
});

export const pmsApi: Hono<ApiEnv> = new Hono<ApiEnv>()
  .put("/groups/:group/pms/:property", async (c) =>
    c.json(
      await connectPms(c.var.requester, {
        ...(await bodyOf(c, z.looseObject({}))),
        property: c.req.param("property"),
      }),
    ),
  )
  .post("/groups/:group/pms/sync", async (c) => {
    const { property, ...given } = await bodyOf(c, syncRequest);
    const askedAt = given.asked_at ?? (await perform(c.var.requester, askForSync, { property })).asked_at;
    return c.json(await awaitSync(c.var.requester, property, askedAt));
  });

/** A webhook is only a hint that polling will find something, so its body is never read. */
export function pmsHooks(services: Services): Hono {
  return new Hono().post("/pms/:group/:property/:secret", async (c) => {
    const { group: groupId, property, secret } = c.req.param();
    const group = await services.directory.group(groupId);
    if (group === undefined || sha256(secret) !== sha256(hookSecret(group, property))) return c.notFound();
    await hurrySync(services, groupId, property);
    return c.json({});
  });
}
