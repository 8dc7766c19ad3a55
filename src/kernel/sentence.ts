type Insert = string | number | Sentence;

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

  render(guard: (text: string) => string): string {
    return this.#words.map((words, index) => words + renderInsert(this.#inserts[index], guard)).join("");
  }

  /** Unguarded: for operators and logs, never for an assistant. */
  toString(): string {
    return this.render((text) => text);
  }
}

function renderInsert(insert: Insert | undefined, guard: (text: string) => string): string {
  if (insert === undefined) return "";
  if (typeof insert === "string") return guard(insert);
  return typeof insert === "number" ? String(insert) : insert.render(guard);
}

export function say(words: TemplateStringsArray, ...inserts: Insert[]): Sentence {
  return new Sentence(words, inserts);
}

/** For a string that the server built from its own settings and ids, such as a link. */
export function ownWords(text: string): Sentence {
  return new Sentence([text], []);
}

export function joinSentences(sentences: readonly Sentence[]): Sentence {
  return new Sentence(
    sentences.map((_, index) => (index === 0 ? "" : " ")),
    sentences,
  );
}
