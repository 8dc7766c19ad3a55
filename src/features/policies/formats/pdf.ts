import { extractText } from "unpdf";

export async function pdfToMarkdown(_name: string, bytes: Uint8Array): Promise<string> {
  return (await extractText(new Uint8Array(bytes))).text.join("\n\n");
}
