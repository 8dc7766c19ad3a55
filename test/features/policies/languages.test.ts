import { describe, expect, test } from "vitest";
import { buildShelf } from "../../../src/features/policies/documents/build.ts";
import { languageOf } from "../../../src/features/policies/documents/language.ts";
import { GroupIndex } from "../../../src/features/policies/search/group-index.ts";
import { isKeyed, LANGUAGES, tongueOf } from "../../../src/features/policies/search/languages.ts";
import { readRules } from "../../../src/features/policies/search/rules.ts";
import { vocabularyWith } from "../../../src/features/policies/search/vocabulary.ts";

const GUEST = { propertyId: "inn", propertyName: "", audience: "guest", today: "2026-06-01" };
const documentOf = (markdown, audience = "guest") => ({
  sourceFile: `${audience}.md`,
  markdown,
  audience,
  version: null,
});
const indexOf = (documents, rules = []) =>
  new GroupIndex({ rules, shelves: [buildShelf("inn", documents, rules)] });

const HOUSE_RULES = documentOf(`# Hausordnung
## Späte Abreise
Auf Wunsch gibt es das Zimmer bis 15:00 Uhr für 30 Euro.
## Vierbeiner
Die Hundegebühr beträgt 20 Euro pro Nacht.
## Rücktritt
Der Gast kann bis zwei Tage vor der Anreise zurücktreten.
## Rotenburo
Das Becken aus Zedernholz ist auf dem Dach.`);

describe("the built-in vocabulary", () => {
  const vocabulary = vocabularyWith([]);
  const familyOf = (phrase, language) =>
    vocabulary.familyOf(vocabulary.termsOf(phrase.split(" "), [language])[0] ?? "")?.name;
  const linesOf = (language) => tongueOf(language).rules.filter(isKeyed);

  test.each(LANGUAGES)("reads every phrase of %s as the subject that lists it", (language) => {
    const misread = linesOf(language).flatMap(({ phrases: [name, ...phrases] }) =>
      phrases.filter((phrase) => familyOf(phrase, language) !== name),
    );
    expect(misread).toEqual([]);
  });

  test("has every subject in every language", () => {
    const namesOf = (language) =>
      linesOf(language)
        .map(({ phrases }) => phrases[0])
        .sort();
    for (const language of LANGUAGES) expect(namesOf(language)).toEqual(namesOf("en"));
  });

  test.each([
    ["camas", "es", "bed"],
    ["camaras", "es", "cctv"],
    ["camera", "it", "room"],
    ["camera", "en", "cctv"],
    ["14h30", "fr", "time"],
  ])("reads %s in %s as %s", (word, language, name) => {
    expect(familyOf(word, language)).toBe(name);
  });
});

describe("a German document", () => {
  const ask = (question) => indexOf([HOUSE_RULES]).search({ ...GUEST, question });

  test.each([
    ["Darf ich meinen Hund mitbringen?", "Vierbeiner"],
    ["Can I bring my dog?", "Vierbeiner"],
    ["Posso portare il cane?", "Vierbeiner"],
    ["Posso levar o meu cao?", "Vierbeiner"],
    ["Je peux annuler ?", "Rücktritt"],
    ["¿Puedo cancelar?", "Rücktritt"],
    ["How much is a late check-out?", "Späte Abreise"],
  ])("answers %s", (question, heading) => {
    const { passages, confident } = ask(question);
    expect([passages[0].heading, passages[0].language, confident]).toEqual([heading, "de", true]);
  });

  test.each(["Gibt es ein Fitnessstudio?", "What time is breakfast?", "Was kostet das Parken?"])(
    "is not confident of %s",
    (question) => expect(ask(question).confident).toBe(false),
  );

  test("is searched with the group's own words, which may join a topic by its German name", () => {
    const index = indexOf(
      [HOUSE_RULES],
      readRules("vocabulary.txt", "topic: onsen, rotenburo\ntopic: hund, zamperl"),
    );
    const first = (question) => index.search({ ...GUEST, question }).passages[0]?.heading;
    expect(["Is there an onsen?", "Darf mein Zamperl mit?"].map(first)).toEqual(["Rotenburo", "Vierbeiner"]);
  });
});

test("a staff document reaches no guest by search, outline or heading", () => {
  const index = indexOf([HOUSE_RULES, documentOf("# Master key\nThe master key is in the safe.", "staff")]);
  const seenBy = (reader) =>
    [
      index.search({ ...reader, question: "master key" }).passages,
      index.outline(reader),
      index.section("MASTER KEY", reader),
    ].map((found) => found.some(({ sourceFile }) => sourceFile === "staff.md"));
  expect(seenBy({ ...GUEST, audience: "staff" })).toEqual([true, true, true]);
  expect(seenBy(GUEST)).toEqual([false, false, false]);
});

test("a text in another language is given none", () => {
  expect(
    languageOf("Zwierzęta nie są wpuszczane do pokoi, a palenie jest zabronione w całym budynku."),
  ).toBeNull();
});
