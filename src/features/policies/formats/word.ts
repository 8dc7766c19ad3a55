import mammoth from "mammoth";
import { pageToMarkdown } from "./html.ts";

export async function wordToMarkdown(_name: string, bytes: Uint8Array): Promise<string> {
  const input = { buffer: Buffer.from(bytes), arrayBuffer: bytes.slice().buffer };
  return pageToMarkdown((await mammoth.convertToHtml(input)).value);
}
