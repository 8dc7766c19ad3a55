// When two spellings of a supplier, an invoice number or a description mean the same.
import { plainWords } from "../../../kernel/words.ts";

const LEGAL_FORMS = new Set(
  "the and ag bv cc co company corp gmbh inc lda limited llc ltd nv plc proprietary pty sa sarl sl srl".split(
    " ",
  ),
);

/** Words that say only that a number follows. */
const NUMBER_LABELS = new Set(["bill", "inv", "invoice", "no", "nr"]);

export interface InvoiceNumber {
  /** Without punctuation, and with the letters that get typed for 0 and 1 read as those digits. */
  readonly characters: string;
  /** Each run of digits, without leading zeros. */
  readonly digits: string;
  readonly letters: readonly string[];
}

/** "Coastal Linen (Pty) Ltd" and "COASTAL LINEN" are one supplier. */
export function supplierKey(name: string): string {
  const words = plainWords(name.replaceAll(".", ""));
  const own = words.filter((word) => !LEGAL_FORMS.has(word));
  return (own.length > 0 ? own : words).join("") || name;
}

export function readInvoiceNumber(text: string): InvoiceNumber {
  const plain = plainWords(text).join(" ");
  const runs = plain.match(/\d+/g) ?? [];
  return {
    characters: plain.replaceAll(" ", "").replaceAll("o", "0").replace(/[il]/g, "1"),
    digits: runs.map((run) => run.replace(/^0+(?=\d)/, "")).join(" "),
    letters: (plain.match(/\p{L}+/gu) ?? []).filter((word) => !NUMBER_LABELS.has(word)),
  };
}

/** "INV-0042" is like "42", "inv 0O42" and "42 copy". "42-A" is not like "42-B", and "RENT" is no number. */
export function looksAlike(a: InvoiceNumber, b: InvoiceNumber): boolean {
  if (a.digits === "" || b.digits === "") return false;
  return a.characters === b.characters || (a.digits === b.digits && oneHoldsTheOther(a.letters, b.letters));
}

/** True only when each has a word that the other lacks, as "Lift 1" and "Lift 2" do. */
export function describeOtherThings(a: string | null, b: string | null): boolean {
  return !oneHoldsTheOther(plainWords(a ?? ""), plainWords(b ?? ""));
}

function oneHoldsTheOther(a: readonly string[], b: readonly string[]): boolean {
  return a.every((word) => b.includes(word)) || b.every((word) => a.includes(word));
}
