import { Hono } from "hono";
import { type ApiEnv, bodyOf, sendKeyOf } from "../../engine/api.ts";
import { createGroup, newGroup, summariseGroup } from "./operations/groups.ts";

export const groupsApi: Hono<ApiEnv> = new Hono<ApiEnv>()
  .get("/groups", async (c) =>
    c.json({ groups: (await c.var.services.directory.groups()).map(summariseGroup) }),
  )
  .post("/groups", async (c) =>
    c.json(await createGroup(c.var.services, await bodyOf(c, newGroup), { sendKey: sendKeyOf(c) }), 201),
  );
