import { sha256 } from "../../kernel/hashing.ts";
import { findInstructions } from "./instructions.ts";
import type { Span } from "./sentences.ts";

/** Where a text's instructions stand, kept beside it so that it is judged once and not on every read. */
export interface Marks {
  /** Names the text and the rules. Marks for another text, or by older rules, are not used. */
  readonly of: string;
  readonly spans: readonly Span[];
}

export interface MarkedText {
  readonly text: string;
  readonly spans: readonly Span[];
}

/** Raise it whenever the guard finds something that it did not before. */
const RULES_VERSION = 1;

export function marksOf(text: string): Marks {
  return { of: fingerprint(text), spans: findInstructions(text) };
}

export function marked(text: string, kept: Marks | null = null): MarkedText {
  return { text, spans: kept?.of === fingerprint(text) ? kept.spans : findInstructions(text) };
}

function fingerprint(text: string): string {
  return sha256(`${RULES_VERSION} ${text}`).slice(0, 24);
}
