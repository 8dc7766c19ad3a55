// A column that is left out can change what every row means. These are the ones that must not go unmentioned.
import type { ColumnMap } from "./column-map.ts";
import { foldTitle } from "./header.ts";
import { columnOf } from "./kind.ts";
import { anyOf } from "./layout.ts";
import type { Remark } from "./report.ts";
import { plainWords } from "./spellings/words.ts";
import type { Table } from "./table.ts";

/** Its title and its different values, as plain words. A column of many values has none listed. */
interface Unread {
  readonly title: string;
  readonly values: readonly string[];
}

const SAMPLE_ROWS = 1000;
/** A column with more different values holds names, figures or prose. */
const MAX_VALUES = 20;
const MAX_VALUE_CHARACTERS = 60;

// English, German, French, Spanish, Portuguese and Italian.
const STATUS_TITLE = /status\b|\b(statut|etat|estado|estatus|situacion|situacao|stato|zustand)\b/;
const CALLED_OFF = [
  "cancell?ed|void(ed)?|deleted|no ?show",
  "storno|storniert|annulliert|geloscht",
  "annulee?|supprimee?",
  "(cancelad|anulad)[ao]",
  "(cancellat|annullat|stornat)[ao]",
].join("|");
const CANCELLATION_TITLE = new RegExp(
  `\\b(${CALLED_OFF}|(cancell?ation|annulation|cancelacion|cancelamento|cancellazione)( date| at)?$|storn[a-z]*datum)\\b`,
);
const CANCELLED_VALUE = new RegExp(`^(${CALLED_OFF}|cxl|declined|failed|reversed)\\b|\\bstorniert$`);

const TOTAL_TITLE = anyOf(
  "(grand |gross |invoice |booking )?total( (amount|price|due|gross|incl.*|with .+|ttc))?",
  "gesamt(betrag|preis|summe)?|endbetrag|brutto(betrag)?",
  "(montant|prix|importe|precio|valor|preco|importo|prezzo) totale?|totale",
);
const AMOUNT_TITLE =
  /total|gesamt|(betrag|summe|preis|umsatz|kosten)\b|\b(amount|amt|sum|price|cost|value|revenue|earnings|payout|gross|charges?|fare|einkunfte|einnahmen|brutto|montant|somme|prix|cout|revenus?|importe|monto|precio|coste|ingresos|ganancias|valor|montante|preco|custo|ganhos|rendimentos|importo|prezzo|costo|guadagni|ricavi)\b/;

const MONEY_OUT =
  "debit[eo]?|dr|dbit|out|outflow|withdrawal|soll|belastung|ausgang|sortie|cargo|debe|salida|saida|dare|addebito|uscita";
const MONEY_IN =
  "credit[eo]?|cr|crdt|in|inflow|deposit|haben|gutschrift|eingang|entree|abono|haber|entrada|avere|accredito|entrata";
const [OUT, IN, OR] = [`(${MONEY_OUT}|d|s)`, `(${MONEY_IN}|c|h)`, " ?(or |ou |o )?"];
const DIRECTION_TITLE = anyOf(
  `(${OUT}${OR}${IN}|${IN}${OR}${OUT})( ?(indicator|ind|flag|code|mark|kennzeichen))?`,
  "(.+ )?(direction|sign|richtung|vorzeichen|sens|signe|sentido|signo|sinal|segno)|cdt ?dbt ?ind",
  "(debit|credit|soll|haben|debito|credito|debe|haber|dare|avere)( amount)?",
);
const TYPE_TITLE = /(type?|art)\b|\b(kind|tipo|tipologia|nature|natureza|naturaleza|causale)\b/;
const OUTGOING_VALUE = new RegExp(
  `\\b(${MONEY_OUT}|refund(ed)?|credit (note|memo)|lastschrift|(ruck)?erstattung|remboursement|avoir|reembolso|devolucion|estorno|rimborso)\\b`,
);
const DIRECTION_VALUE = anyOf(OUT, IN);

/** A warning for each such column. It names the title and never a cell, which may hold anything. */
export async function unreadWarnings(table: Table, map: ColumnMap = {}): Promise<Remark[]> {
  const { titles, places, layout } = table.header;
  const meant = [...Object.keys(map), ...(layout.ignores ?? [])].map(foldTitle);
  const read = [...places.values()].flatMap(({ positions, fallback }) => [...positions, fallback]);
  const unread = [...titles.entries()].filter(
    ([at, title]) => !read.includes(at) && !meant.includes(foldTitle(title)),
  );
  if (unread.length === 0) return [];
  const values = await valuesByPosition(table);
  return unread.flatMap(([at, title]) => {
    const doubt = doubtAbout(table, { title: plainWords(title), values: values[at] ?? [] });
    const column = title.trim() ? `the column "${title.trim()}"` : `column ${at + 1}, which needs a title,`;
    return doubt ? [{ row: table.headerRow, reason: `${column} ${doubt}` }] : [];
  });
}

function doubtAbout(table: Table, column: Unread): string | undefined {
  const { kind } = table;
  if (isUnreadStatus(table, column)) {
    const target = ["status", "voided"].find((name) => columnOf(kind, name));
    const cure = target ? `map it to ${target}` : "take such rows out of the file";
    return `looks like a status and was not read, so cancelled rows count like any other; ${cure}, or map it to ignore`;
  }
  if (isUnreadDirection(table, column)) {
    const cure = columnOf(kind, "direction") ? "map it to direction, or" : "check the signs, then map it";
    return `looks like the direction of the money and was not read, so each amount keeps the sign that it has in the file; ${cure} to ignore`;
  }
  if (isUnreadTotal(table, column)) {
    return `looks like a total and was not read; map it to ${kind.mainAmount}, or to ignore`;
  }
  return undefined;
}

function isUnreadStatus({ kind, header: { places, layout } }: Table, { title, values }: Unread): boolean {
  if (places.has("status")) return false;
  if (values.some((value) => CANCELLED_VALUE.test(value))) return true;
  // Where a known program's records have no status of ours, its own tells of something else, such as a payout.
  const mayMatter = layout.signature.length === 0 || columnOf(kind, "status") !== undefined;
  return (mayMatter && STATUS_TITLE.test(title)) || (CANCELLATION_TITLE.test(title) && !places.has("voided"));
}

function isUnreadDirection({ kind, header: { places } }: Table, { title, values }: Unread): boolean {
  const isKnown = places.has("direction") || (places.has("debit") && places.has("credit"));
  if (kind.mainAmount === undefined || isKnown) return false;
  if (DIRECTION_TITLE.test(title)) return true;
  // Beside a column of sales and refunds, "debit" is a kind of card.
  if (places.has("type") || places.has("tender")) return false;
  const hasOutgoing = values.some((value) => OUTGOING_VALUE.test(value));
  if (hasOutgoing && TYPE_TITLE.test(title)) return true;
  return (hasOutgoing || values.length > 1) && values.every((value) => DIRECTION_VALUE.test(value));
}

function isUnreadTotal({ kind: { mainAmount, inputs }, header }: Table, { title }: Unread): boolean {
  if (mainAmount === undefined) return false;
  const [, source] =
    [...header.places].find(([name]) => name === mainAmount || inputs?.[name]?.standsFor === mainAmount) ??
    [];
  if (source === undefined) return AMOUNT_TITLE.test(title);
  // A layout knows which of several amounts is the one. In other files, "Amount" beside "Total" is a guess.
  const readTitle = plainWords(header.titles[source.positions[0] ?? -1] ?? "");
  return header.layout.signature.length === 0 && TOTAL_TITLE.test(title) && !/total|gesamt/.test(readTitle);
}

async function valuesByPosition({ header: { titles }, headerRow, rows }: Table): Promise<string[][]> {
  const columns = titles.map(() => new Set<string>());
  let row = 0;
  for await (const cells of rows()) {
    row += 1;
    if (row <= headerRow) continue;
    for (const [at, texts] of columns.entries()) {
      const text = cells[at] ?? "";
      if (text !== titles[at] && texts.size <= MAX_VALUES) texts.add(text.slice(0, MAX_VALUE_CHARACTERS));
    }
    if (row === headerRow + SAMPLE_ROWS) break;
  }
  return columns.map((texts) => (texts.size > MAX_VALUES ? [] : [...texts].map(plainWords).filter(Boolean)));
}
