import { createDocument } from "@mixmark-io/domino";
import Turndown from "turndown";

export function pageToMarkdown(html: string): string {
  return new Turndown({ headingStyle: "atx" }).remove(["script", "style", "nav", "footer"]).turndown(createDocument(html).body);
}
