import { Hono } from "hono";
import { type ApiEnv, sendKeyOf } from "../engine/api.ts";
import { perform } from "../engine/pipeline/operation.ts";
import type { Services } from "../engine/services.ts";
import { bearerToken, importKeyOf } from "../features/access/index.ts";
import {
  exportPage,
  finishImport,
  importChunk,
  listExpected,
  listImportHotels,
  listMappings,
  markMissing,
  saveMapping,
  uploadApi,
} from "../features/imports/index.ts";
import type { ImportKey } from "../kernel/caller.ts";
import { denied } from "../kernel/refusal.ts";
import { errorResponse, routesOf } from "./feature-routes.ts";

type ImportKeyEnv = ApiEnv & { Bindings: { key: ImportKey } };

/** A router of its own, so that no route added for the operator is ever open to an import key. */
export function importKeyRoutes(services: Services, basePath: string): Hono<ImportKeyEnv> {
  return new Hono<ImportKeyEnv>()
    .basePath(basePath)
    .onError(errorResponse)
    .use("/groups/:group/*", async (c, next) => {
      const { key } = c.env;
      const group = await services.directory.group(key.groupId);
      if (group === undefined || group.groupId !== c.req.param("group")) refuse();
      const reread = async (): Promise<ImportKey> => {
        const current = await importKeyOf(services, bearerToken(c.req.raw));
        if (current === null) throw denied`Your access has ended.`;
        return current;
      };
      c.set("services", services);
      c.set("requester", { services, group, caller: key, reread, sendKey: sendKeyOf(c) });
      await next();
    })
    .get("/groups/:group/properties", async (c) => c.json(await perform(c.var.requester, listImportHotels)))
    .route(
      "/",
      routesOf({
        operations: [
          importChunk,
          listExpected,
          markMissing,
          finishImport,
          exportPage,
          listMappings,
          saveMapping,
        ],
        api: uploadApi,
      }),
    )
    .all("*", refuse);
}

function refuse(): never {
  throw denied`An import key can only import into its own group.`;
}
