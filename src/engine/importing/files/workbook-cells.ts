// A typed cell as text that can be read in only one way.
import { type CellObject, SSF } from "@e965/xlsx";
import { TYPED_NUMBER } from "./file.ts";

const UNREADABLE = "#ERROR";
/** A spreadsheet keeps 15 digits, and has turned the rest of a longer number into zeros. */
const EXACT_DIGITS = 15;
const SECONDS_A_DAY = 86_400;
/** Spreadsheets count a 29 February 1900, which never was. */
const FALSE_LEAP_DAY = "1900-02-29";
/** Out of range, the library writes nothing, NaN or a year that starts again at 0000. */
const DATE_OR_TIME = /^(?:\d\d:|[1-9]\d{3}-)[\d:T-]+$/;

const PLAIN_DECIMAL = new Intl.NumberFormat("en", {
  useGrouping: false,
  maximumFractionDigits: 10,
  signDisplay: "negative",
});

export function cellText(cell: CellObject | undefined, isFrom1904: boolean): string {
  if (cell?.t === "e") return UNREADABLE;
  if (cell?.v === undefined) return "";
  if (typeof cell.v === "boolean") return cell.v ? "TRUE" : "FALSE";
  if (typeof cell.v !== "number") return String(cell.v).replaceAll(TYPED_NUMBER, "");
  const format = String(cell.z ?? "General");
  return SSF.is_date(format) ? dateText(cell.v, isFrom1904) : numberText(cell.v, format);
}

function numberText(value: number, format: string): string {
  if (Number.isNaN(value) || Math.abs(value) >= 10 ** EXACT_DIGITS) return UNREADABLE;
  const padded = Number.isInteger(value) ? withLeadingZeros(value, format) : undefined;
  return padded ?? TYPED_NUMBER + PLAIN_DECIMAL.format(Number(value.toPrecision(EXACT_DIGITS)));
}

/** Room 001 is stored as 1, with the format 000. */
function withLeadingZeros(value: number, format: string): string | undefined {
  if (value < 0 || !/^0[0 \\-]*0$/.test(format)) return undefined;
  const shown: string = SSF.format(format, value);
  return shown.startsWith("0") ? shown : undefined;
}

/** The clock on the wall: a spreadsheet's dates have no zone, so none is applied. */
function dateText(serial: number, isFrom1904: boolean): string {
  const rounded = Math.round(serial * SECONDS_A_DAY) / SECONDS_A_DAY;
  const pattern =
    rounded < 1 ? "hh:mm:ss" : Number.isInteger(rounded) ? "yyyy-mm-dd" : 'yyyy-mm-dd"T"hh:mm:ss';
  const text: string = SSF.format(pattern, rounded, { date1904: isFrom1904 });
  return DATE_OR_TIME.test(text) && !text.startsWith(FALSE_LEAP_DAY) ? text : UNREADABLE;
}
