// The words that the checks read in a folio line. An erasure must keep each of them.

/** How a folio line names a POS check: "CHK# 50608". */
export const LABELLED_NUMBER =
  /\b(?:check|chk|cheque|ticket|bill)\b\.?\s?(?:no\.?|number)?[\s#:]{0,4}(\p{L}*\d[\p{L}\d-]*)/iu;

export const ROOM_NUMBER = /\b(?:room|rm)\b\.?[\s#:]{0,4}\w+/gi;

export const CARD_WORDS =
  /\b(card|visa|master ?card|mc|amex|american express|diners|maestro|union ?pay|jcb|discover)\b/i;
export const NOT_A_BANK_CARD = /\b(gift|voucher|loyalty|cash|cheque|transfer|eft|city ledger)\b/i;
