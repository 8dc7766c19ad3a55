import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";

/** Asked by the handler, before it reads the body, so that each route refuses in its own way. */
export async function isBodyOver(c: Context, maxSize: number): Promise<boolean> {
  return (await bodyLimit({ maxSize, onError: () => new Response() })(c, async () => {})) !== undefined;
}
