// The stylesheet and scripts are part of the bundle: the static assets hold only the private policy indexes.

import { Hono } from "hono";
import { sha256 } from "../../kernel/hashing.ts";
import stylesheet from "./console.css";
import copyScript from "./copy.browser.js";

export interface StaticFile {
  readonly name: string;
  readonly text: string;
  /** It changes with the content, so a browser may keep each for good. */
  readonly path: string;
}

export function staticFile(name: string, text: string): StaticFile {
  return { name, text, path: `/static/${name}?v=${sha256(text).slice(0, 12)}` };
}

export const STYLESHEET = staticFile("console.css", stylesheet);
export const COPY_SCRIPT = staticFile("copy.js", copyScript);

export function staticRoutes(scripts: readonly StaticFile[]): Hono {
  return new Hono().get("/static/:name", (c) => {
    const file = [STYLESHEET, COPY_SCRIPT, ...scripts].find(({ name }) => name === c.req.param("name"));
    if (file === undefined) return c.notFound();
    return c.body(file.text, 200, {
      "Content-Type": `text/${file === STYLESHEET ? "css" : "javascript"}; charset=utf-8`,
      "Cache-Control": "public, max-age=31536000, immutable",
    });
  });
}
