import { invalid } from "../../kernel/refusal.ts";

/** Our column, by the file's header. */
export type ColumnMap = Readonly<Record<string, string>>;

/** Reads pairs such as "Their column=ours". Their header may itself hold an equals sign. */
export function parseColumnMap(pairs: readonly string[]): ColumnMap {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, theirs, ours] = /^(.+)=([^=]+)$/s.exec(pair.trim()) ?? [];
      if (theirs === undefined || ours === undefined) throw invalid`Write --map as "Their column=ours".`;
      return [theirs.trim(), ours.trim()];
    }),
  );
}
