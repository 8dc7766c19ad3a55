// Headers and words that several kinds share, in English, German, French, Spanish, Italian, Portuguese and Dutch.
import { titles } from "../../../engine/importing/layout.ts";

export const DATE = titles("Datum, Fecha, Data");
export const DATE_AND_TIME = [
  ["Date", "Time"],
  ["Datum", "Uhrzeit"],
  ["Datum", "Zeit"],
  ["Date", "Heure"],
  ["Fecha", "Hora"],
  ["Data", "Ora"],
  ["Data", "Hora"],
  ["Datum", "Tijd"],
].map((joined) => ({ joined }));
export const TIME_ZONE = titles(
  "Zeitzone, Fuseau horaire, Zona horaria, Fuso orario, Fuso horário, Tijdzone",
);
export const AMOUNT = titles("Betrag, Montant, Importe, Monto, Importo, Montante, Valor, Bedrag");
export const TOTAL = titles(
  "Gesamtbetrag, Gesamt, Summe, Total TTC, Montant TTC, Importe total, Totale, Valor total, Totaal, Totaalbedrag",
);
export const CURRENCY = titles(
  "Währung, Währungscode, Devise, Code de la devise, Moneda, Divisa, Código de moneda, Valuta, Codice valuta, Moeda, Código da moeda, Munt, Valutacode",
);
export const DESCRIPTION = titles(
  "Beschreibung, Bezeichnung, Libellé, Descripción, Concepto, Descrizione, Descrição, Omschrijving",
);
export const REFERENCE = titles("Referenz, Referencia, Riferimento, Referentie, Kenmerk");
export const TYPE = titles("Typ, Art, Tipo, Soort");
export const STATUS = titles("Statut, État, Estado, Stato, Situação");
export const ROOM = titles(
  "Room number, Room no, Zimmer, Zimmernummer, Chambre, Habitación, Camera, Quarto, Kamer",
);
export const DEBIT = titles("Soll, Belastung, Debe, Cargo, Dare, Addebiti, Débito, Debet, Af");
export const CREDIT = titles("Haben, Gutschrift, Haber, Abono, Avere, Accrediti, Crédito, Bij");

const CANCELLED_WORDS =
  "void, voided, deleted, canceled, cancelled, storniert, storno, gelöscht, annulé, annulée, supprimé, supprimée, anulado, anulada, cancelado, cancelada, annullato, annullata, stornato, stornata, geannuleerd, verwijderd";
export const CANCELLED = anyOf(CANCELLED_WORDS);
export const NEVER_PAID = anyOf(
  `${CANCELLED_WORDS}, denied, declined, failed, error, abgelehnt, fehlgeschlagen, refusé, refusée, échoué, rechazado, rechazada, denegado, rifiutato, rifiutata, recusado, recusada, geweigerd, mislukt`,
);

/** Matches a cell that is one of these, with or without its accents. */
export function anyOf(list: string): RegExp {
  return new RegExp(`^(?:${choicesOf(list)})$`, "iu");
}

/** Matches a cell that has one of these among its words. */
export function someOf(list: string): RegExp {
  return new RegExp(`(?<!\\p{L})(?:${choicesOf(list)})(?!\\p{L})`, "iu");
}

function choicesOf(list: string): string {
  const loosely = (letter: string): string => `(?:${letter}|${letter.normalize("NFD")[0]}\\p{M}?)`;
  return titles(list)
    .join("|")
    .replace(/[^ -~]/g, loosely);
}
