import { Hono } from "hono";
import type { Services } from "../engine/services.ts";
import { bearerToken } from "../features/access/authenticator.ts";
import { importKeyOf } from "../features/access/import-keys.ts";
import { dataRoutes } from "../features/imports/api.ts";
import { listImportHotels } from "../features/imports/operations/imports.ts";
import type { ImportKey } from "../kernel/caller.ts";
import { denied } from "../kernel/refusal.ts";
import { errorResponse, type GroupEnv } from "./http.ts";

export interface ImportKeyEnv extends GroupEnv {
  Bindings: { key: ImportKey };
}

/** A router of its own, so that no route added for the operator is ever open to an import key. */
export function importKeyRoutes(services: Services, basePath: string): Hono<ImportKeyEnv> {
  const group = new Hono<ImportKeyEnv>()
    .use(async (c, next) => {
      const { key } = c.env;
      const group = await services.directory.group(key.groupId);
      if (group === undefined || group.groupId !== c.req.param("group")) refuse();
      const reread = (): Promise<ImportKey | null> => importKeyOf(services, bearerToken(c.req.raw));
      c.set("admin", { services, group, by: key, reread });
      await next();
    })
    .get("/properties", async (c) => c.json({ properties: await listImportHotels(c.var.admin) }))
    // Its export is refused by `perform`, which lets this key do nothing but import.
    .route("/", dataRoutes());
  return new Hono<ImportKeyEnv>()
    .onError(errorResponse)
    .route(`${basePath}/groups/:group`, group)
    .all("*", refuse);
}

function refuse(): never {
  throw denied`An import key can only import into its own group.`;
}
