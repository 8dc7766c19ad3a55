// The stylesheet and scripts are part of the bundle: the static assets hold only the private policy indexes.
import { Hono } from "hono";
import passkeyScript from "../../features/access/pages/sign-in/passkey.browser.js";
import chatScript from "../../features/copilot/pages/chat.browser.js";
import uploadScript from "../../features/imports/pages/upload.browser.js";
import { sha256 } from "../../kernel/hashing.ts";
import stylesheet from "./console.css";
import copyScript from "./copy.browser.js";

const FILES = {
  "console.css": stylesheet,
  "chat.js": chatScript,
  "copy.js": copyScript,
  "passkey.js": passkeyScript,
  "upload.js": uploadScript,
};

export type StaticFile = keyof typeof FILES;

let version: string | undefined;

/** The address changes with the content, so a browser may keep each for good. */
export function staticPath(name: StaticFile): string {
  version ??= sha256(Object.values(FILES).join()).slice(0, 12);
  return `/static/${name}?v=${version}`;
}

export const staticRoutes: Hono = new Hono().get("/static/:name", (c) => {
  const name = c.req.param("name");
  if (!Object.hasOwn(FILES, name)) return c.notFound();
  return c.body(FILES[name as StaticFile], 200, {
    "Content-Type": `text/${name.endsWith(".css") ? "css" : "javascript"}; charset=utf-8`,
    "Cache-Control": "public, max-age=31536000, immutable",
  });
});
