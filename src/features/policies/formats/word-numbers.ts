// Word does not store a clause's number, and mammoth would count each interrupted list from 1 again.
import { attribute, elements, value } from "./word-xml.ts";

interface Level {
  readonly start: number;
  readonly format: string;
  /** Such as `§ %1` or `%1.%2`. */
  readonly pattern: string;
}

const ROMAN = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

/** The document's XML, with each automatic number written at the start of its paragraph. */
export function withNumbers(document: string, numbering: string, styles: string): string {
  const schemes = new Map(
    elements(numbering, "abstractNum").map((xml) => [attribute(xml, "abstractNumId"), levelsOf(xml)]),
  );
  const lists = new Map(elements(numbering, "num").map((xml) => [attribute(xml, "numId"), xml]));
  const styleById = new Map(elements(styles, "style").map((xml) => [attribute(xml, "styleId"), xml]));
  const counters = new Map<string | undefined, number[]>();
  const begun = new Set<string | undefined>();

  const numberOf = (properties: string): string => {
    const settings = properties + (styleById.get(value(properties, "pStyle")) ?? "");
    const listId = value(settings, "numId");
    const list = lists.get(listId) ?? "";
    const schemeId = value(list, "abstractNumId");
    const levels = schemes.get(schemeId) ?? [];
    const depth = Number(value(settings, "ilvl") ?? 0);
    const level = levels[depth];
    if (!level || level.format === "bullet") return "";
    // Lists of one scheme count on together, unless one says that it starts again.
    const restart = begun.has(listId) ? undefined : value(list, "startOverride");
    begun.add(listId);
    const counts = (counters.get(schemeId) ?? []).slice(0, depth + 1);
    counts[depth] = restart === undefined ? (counts[depth] ?? level.start - 1) + 1 : Number(restart);
    counters.set(schemeId, counts);
    return level.pattern.replace(/%(\d)/g, (_, place: string) => {
      const at = Number(place) - 1;
      return formatted(counts[at] ?? levels[at]?.start ?? 1, levels[at]?.format);
    });
  };

  return document
    .split(/(?=<w:p[ >])/)
    .map((paragraph) => {
      const end = paragraph.lastIndexOf("</w:pPr>");
      const number = end === -1 ? "" : numberOf(paragraph.slice(0, end));
      if (number === "") return paragraph;
      const at = end + "</w:pPr>".length;
      return `${paragraph.slice(0, at)}<w:r><w:t xml:space="preserve">${number} </w:t></w:r>${paragraph.slice(at)}`;
    })
    .join("");
}

function levelsOf(scheme: string): Level[] {
  return elements(scheme, "lvl").map((xml) => ({
    start: Number(value(xml, "start") ?? 1),
    format: value(xml, "numFmt") ?? "decimal",
    pattern: value(xml, "lvlText") ?? "",
  }));
}

function formatted(count: number, format = ""): string {
  let text = String(count);
  if (format.endsWith("Letter") && count > 0 && count <= 26) text = String.fromCharCode(64 + count);
  if (format.endsWith("Roman") && count > 0 && count < 40) text = "X".repeat(count / 10) + ROMAN[count % 10];
  return format.startsWith("lower") ? text.toLowerCase() : text;
}
