import { isUtf8 } from "node:buffer";
import { encodingOf, GARBLED, WESTERN } from "../../../engine/importing/files/encoding.ts";
import { badLine } from "../documents/front-matter.ts";

/** Reads what Windows editors call UTF-8, Unicode and ANSI. */
export async function decodeText(name: string, bytes: Uint8Array): Promise<string> {
  const encoding = await encodingOf(() => [bytes]);
  const text = new TextDecoder(encoding).decode(bytes);
  // Read as UTF-8, garbled text shows which line is at fault.
  const source = encoding === WESTERN && GARBLED.test(text) ? new TextDecoder().decode(bytes) : text;
  const damage = source.search(isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (damage === -1) return source;
  const line = source.slice(0, damage).split("\n").length;
  throw badLine(name, line, "this is not readable text. Save the file as UTF-8");
}
