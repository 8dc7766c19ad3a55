import { formatMoney, type Money } from "./money.ts";

type Insert = string | number | Money | Sentence;

/**
 * The server's own words. They may name a tool or give the assistant advice, which the guard would
 * remove from anyone else's text, so only the strings inserted into them are guarded.
 */
export class Sentence {
  readonly #words: readonly string[];
  readonly #inserts: readonly Insert[];

  constructor(words: readonly string[], inserts: readonly Insert[]) {
    this.#words = words;
    this.#inserts = inserts;
  }

  render(guard: (text: string) => string, writeMoney: (value: Money) => string = formatMoney): string {
    const written = (insert: Insert | undefined): string => {
      if (insert instanceof Sentence) return insert.render(guard, writeMoney);
      if (typeof insert === "object") return writeMoney(insert);
      return typeof insert === "string" ? guard(insert) : String(insert ?? "");
    };
    return this.#words.map((words, index) => words + written(this.#inserts[index])).join("");
  }

  /** Unguarded: for operators and logs, never for an assistant. */
  toString(): string {
    return this.render((text) => text);
  }
}

export function say(words: TemplateStringsArray, ...inserts: Insert[]): Sentence {
  return new Sentence(words, inserts);
}

/** For a string that the server built from its own settings and ids, such as a link. */
export function ownWords(text: string): Sentence {
  return new Sentence([text], []);
}

export function joinSentences(sentences: readonly Sentence[], between = " "): Sentence {
  return new Sentence(
    sentences.map((_, index) => (index === 0 ? "" : between)),
    sentences,
  );
}
