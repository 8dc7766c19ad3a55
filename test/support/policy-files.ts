// Small Word and PDF files, written the way that their programs write them.
import { deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

export function wordParagraph(text, { bold = false, level = null } = {}) {
  const numbered = `<w:pPr><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr></w:pPr>`;
  const run = `<w:r>${bold ? "<w:rPr><w:b/></w:rPr>" : ""}<w:t>${text}</w:t></w:r>`;
  return `<w:p>${level === null ? "" : numbered}${run}</w:p>`;
}

export function wordTable(rows) {
  const row = (cells) =>
    `<w:tr>${cells.map((text) => `<w:tc>${wordParagraph(text)}</w:tc>`).join("")}</w:tr>`;
  return `<w:tbl>${rows.map(row).join("")}</w:tbl>`;
}

/** Its numbered paragraphs count § 1, then 1.1. The styles Internal and Note hide their text. */
export function wordFile(...blocks) {
  const levels = ["§ %1", "%1.%2"].map(
    (pattern, at) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="${pattern}"/></w:lvl>`,
  );
  return zipSync({
    "word/document.xml": strToU8(`<w:document ${WORD}><w:body>${blocks.join("")}</w:body></w:document>`),
    "word/styles.xml": strToU8(
      `<w:styles ${WORD}><w:style w:type="character" w:styleId="Internal"><w:rPr><w:vanish/></w:rPr></w:style><w:style w:type="paragraph" w:styleId="Note"><w:basedOn w:val="Internal"/></w:style></w:styles>`,
    ),
    "word/numbering.xml": strToU8(
      `<w:numbering ${WORD}><w:abstractNum w:abstractNumId="0">${levels.join("")}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    ),
  });
}

/** Text at a distance from the top of an A4 page. `gap` widens each space, as in justified text. */
export function pdfText(top, text, { left = 60, bold = false, gap = 0 } = {}) {
  return `BT /${bold ? "B" : "R"} 10 Tf ${gap} Tw ${left} ${842 - top} Td (${text}) Tj ET\n`;
}

/** Each page is a list of `pdfText`. */
export function pdfFile(pages, { locked = false } = {}) {
  const font = (name) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;
  const key = `<${"ab".repeat(32)}>`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + at * 2} 0 R`).join(" ")}] >>`,
    `<< /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`,
    ...pages.flatMap((texts, at) => {
      const packed = deflateSync(Buffer.from(texts.join(""), "latin1")).toString("latin1");
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents ${5 + at * 2} 0 R /Resources << /Font << /R ${font("Helvetica")} /B ${font("Helvetica-Bold")} >> >> >>`,
        `<< /Length ${packed.length} /Filter /FlateDecode >>\nstream\n${packed}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const lock = locked ? `/Encrypt 3 0 R /ID [${key} ${key}]` : "";
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + trailer, "latin1");
}
