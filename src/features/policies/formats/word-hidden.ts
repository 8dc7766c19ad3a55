// mammoth reads hidden text as if it were shown, and a hotel hides what is not for guests.
import { attribute, elements, value } from "./word-xml.ts";

const MARKS = ["vanish", "dstrike"].map(
  (name) => new RegExp(String.raw`<w:${name}(?: w:val="(\w{1,5})")?\s?/?>`),
);
const OFF = ["0", "false", "off"];
const CONTENT = /<w:t(?: [^<>]*)?>[^<]*<\/w:t>|<w:(?:foot|end)noteReference [^<>]*\/>/g;
/** Styles may be based on one another in a circle. */
const MAX_STYLE_DEPTH = 10;

/** A part's XML without the text that is hidden or struck out twice, by itself or by its style. */
export function withoutHiddenText(part: string, styles: string): string {
  const marksById = new Map(
    elements(styles, "style").map((xml) => [
      attribute(xml, "styleId"),
      { marks: marksIn(xml), basedOn: value(xml, "basedOn") },
    ]),
  );
  const inherited = (id: string | undefined, depth = 0): Marks[] => {
    const style = id !== undefined && depth < MAX_STYLE_DEPTH && marksById.get(id);
    return style ? [style.marks, ...inherited(style.basedOn, depth + 1)] : [];
  };

  return part
    .split(/(?=<w:p[ >])/)
    .flatMap((paragraph) => {
      const [opening = "", ...runs] = paragraph.split(/(?=<w:r[ >])/);
      const ofParagraph = inherited(value(current(opening), "pStyle"));
      const shown = runs.map((run) => {
        const own = current(run);
        const layers = [marksIn(own), ...inherited(value(own, "rStyle")), ...ofParagraph];
        const isHidden = MARKS.some((_, at) => layers.find((marks) => marks[at] !== null)?.[at]);
        return isHidden ? run.replace(CONTENT, "") : run;
      });
      return [opening, ...shown];
    })
    .join("");
}

/** For each of `MARKS`: on, off, or null if it is inherited. */
type Marks = readonly (boolean | null)[];

function marksIn(xml: string): Marks {
  return MARKS.map((mark) => {
    const match = mark.exec(xml);
    return match && !OFF.includes(match[1] ?? "");
  });
}

/** A tracked change keeps the earlier settings after the current ones. */
function current(xml: string): string {
  return xml.split(/<w:[rp]PrChange/, 1)[0] ?? "";
}
