// These packages are typed with the browser's DOM, which the Worker's types lack. This is the part that we use.

declare module "@mixmark-io/domino" {
  export interface HtmlElement {
    readonly nodeName: string;
    readonly children: ArrayLike<HtmlElement>;
    readonly parentElement: HtmlElement | null;
    readonly textContent: string;
    getAttribute(name: string): string | null;
    matches(selector: string): boolean;
    closest(selector: string): HtmlElement | null;
    querySelector(selector: string): HtmlElement | null | undefined;
    querySelectorAll(selector: string): ArrayLike<HtmlElement>;
    remove(): void;
  }
  export function createDocument(html: string, force?: boolean): { readonly body: HtmlElement };
}

declare module "turndown" {
  import type { HtmlElement } from "@mixmark-io/domino";

  export interface Rule {
    filter: string | string[] | ((element: HtmlElement) => boolean);
    replacement(content: string, element: HtmlElement): string;
  }
  export default class Turndown {
    constructor(options: Readonly<Record<string, string | Rule["replacement"]>>);
    escape(text: string): string;
    addRule(name: string, rule: Rule): this;
    remove(filter: Rule["filter"]): this;
    turndown(root: HtmlElement): string;
  }
}
