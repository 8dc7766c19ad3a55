import { sha256 } from "../../kernel/hashing.ts";
import { type Finding, findInstructions } from "./instructions.ts";
import { MODEL } from "./model/weights.ts";

/** Where a text's instructions stand, kept beside it so that it is judged once and not on every read. */
export interface Marks {
  /** Names the text and the guard. Marks for another text, or by an older guard, are not used. */
  readonly of: string;
  readonly spans: readonly Finding[];
}

export interface MarkedText {
  readonly text: string;
  readonly spans: readonly Finding[];
}

/** Raise it whenever the rules change. */
const RULES_VERSION = 2;
const MODEL_VERSION = sha256(JSON.stringify(MODEL));

export function marksOf(text: string): Marks {
  return { of: fingerprint(text), spans: findInstructions(text) };
}

export function marked(text: string, kept: Marks | null = null): MarkedText {
  return { text, spans: kept?.of === fingerprint(text) ? kept.spans : findInstructions(text) };
}

function fingerprint(text: string): string {
  return sha256(`${RULES_VERSION} ${MODEL_VERSION} ${text}`).slice(0, 24);
}
