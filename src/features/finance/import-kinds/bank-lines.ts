// What banks export. docs/guides/finance-data.md says how the direction is found.
import { date, exactText, freeText, signedAmount } from "../../../engine/importing/cells.ts";
import type { InputRow } from "../../../engine/importing/kind.ts";
import { titles } from "../../../engine/importing/layout.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { bankLines } from "../schema.ts";
import { DEBIT_AND_CREDIT, defineFeed } from "./feed.ts";
import { AMOUNT, anyOf, CREDIT, DATE, DEBIT, DESCRIPTION, REFERENCE, someOf, TYPE } from "./languages.ts";

const OUT = anyOf(
  "out, money out, paid out, outgoing, débit, dr, db, dbit, withdrawal, soll, belastung, ausgang, ausgabe, sortie, dépense, cargo, debe, débito, salida, gasto, dare, addebito, uscita, saída, af, debet, uit",
);
const IN = anyOf(
  "in, money in, paid in, incoming, crédit, cr, crdt, deposit, haben, gutschrift, eingang, einnahme, entrée, recette, abono, haber, crédito, ingreso, entrada, avere, accredito, entrata, bij",
);
/** Too short to trust in a column of types. */
const LETTERS = { out: /^[ds-]$/i, in: /^[ch+]$/i };
const TYPE_OUT = someOf(
  "débit, withdrawal, fee, lastschrift, prélèvement, adeudo, addebito, débito, incasso",
);
const TYPE_IN = someOf("crédit, deposit, gutschrift, abono, accredito, crédito");

export const bankLinesKind = defineFeed({
  name: "bank_lines",
  table: bankLines,
  columns: {
    date: { type: date, required: true },
    line_id: { type: exactText(200) },
    amount: { type: signedAmount, required: true },
    description: { type: freeText(2000), required: true },
    reference: { type: freeText(2000) },
  },
  numbered: { column: "line_id", madeFrom: ["amount", "description", "reference"] },
  mainAmount: "amount",
  asksForSigns: true,
  handMade: {
    columns: {
      date: [
        ...titles("Transaction date, Booking date, Posting date, Posted date, Post date, Value date"),
        ...titles(
          "Buchungstag, Buchungsdatum, Date opération, Date d'opération, Date de l'opération, Date comptable, Fecha operación, Fecha de operación, Data operazione, Data contabile, Data movimento, Data mov, Data lançamento, Boekdatum, Transactiedatum",
        ),
        ...DATE,
      ],
      line_id: titles("Transaction id, FITID"),
      amount: [...titles("Transaction amount, Umsatz, Transactiebedrag"), ...AMOUNT],
      description: [
        ...titles("Details, Narrative, Transaction description, Payee, Memo, Verwendungszweck"),
        ...DESCRIPTION,
        ...titles(
          "Buchungstext, Libellé opération, Causale, Descrizione operazione, Histórico, Descritivo, Naam / Omschrijving",
        ),
      ],
      reference: REFERENCE,
      debit: [
        ...titles("Money out, Paid out, Withdrawals, Withdrawal, Debit amount, Spent, Uscite"),
        ...DEBIT,
      ],
      credit: [
        ...titles("Money in, Paid in, Deposits, Deposit, Credit amount, Received, Entrate"),
        ...CREDIT,
      ],
      direction: titles(
        "Debit/Credit, Credit/Debit, Debit or credit, Credit or debit, Credit debit indicator, Debit credit indicator, Dr/Cr, Cr/Dr, D/C, C/D, CdtDbtInd, In/Out, Sign, Soll/Haben, Soll/Haben-Kennzeichen, S/H, Sens, Debe/Haber, Cargo/Abono, D/H, Signo, Dare/Avere, Segno, Débito/Crédito, Af Bij, Bij/Af, Debet/Credit, Credit/Debet",
      ),
      type: [
        ...titles(
          "Transaction type, Entry type, Umsatzart, Buchungsart, Type d'opération, Tipo de movimiento, Tipo movimento, Tipo de movimento, Natureza, Mutatiesoort",
        ),
        ...TYPE,
      ],
    },
  },
  inputs: { ...DEBIT_AND_CREDIT, direction: { type: freeText(200) }, type: { type: freeText(200) } },

  combine(row) {
    const [debit, credit] = [row.amount("debit"), row.amount("credit")];
    // Some banks write money out with a minus sign, and some without.
    if ((debit ?? credit) !== undefined) return { amount: (credit ?? 0) - Math.abs(debit ?? 0) };
    const amount = row.amount("amount");
    if (!amount) return {};
    const direction = statedDirection(row) ?? directionByType(row);
    if (direction === "in" && amount < 0 && row.text("direction")) {
      throw invalid`direction: says money in, but the amount is negative`;
    }
    return { amount: direction === "out" ? -Math.abs(amount) : amount };
  },
});

function statedDirection(row: InputRow): "in" | "out" | undefined {
  const text = row.text("direction");
  if (OUT.test(text) || LETTERS.out.test(text)) return "out";
  if (IN.test(text) || LETTERS.in.test(text)) return "in";
  if (text === "" && (row.title("direction") === "" || row.fileShowsSigns)) return undefined;
  throw invalid`direction: write debit for money out, or credit for money in`;
}

/** A type such as "debit card" may be a refund's too, so a file's own signs count for more. */
function directionByType(row: InputRow): "in" | "out" | undefined {
  const type = row.text("type").replaceAll("_", " ");
  if (OUT.test(type)) return "out";
  if (row.fileShowsSigns || row.title("type") === "") return undefined;
  if (IN.test(type) || LETTERS.in.test(type)) return "in";
  if (LETTERS.out.test(type)) return "out";
  const direction = TYPE_OUT.test(type) ? "out" : "in";
  if (direction === "out" || !TYPE_IN.test(type)) {
    row.warn(
      `read as money ${direction}, but no amount has a sign and the type is not plainly debit or credit`,
    );
  }
  return direction;
}
