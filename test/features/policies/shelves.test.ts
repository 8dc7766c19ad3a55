import { expect, test } from "vitest";
import { buildShelf } from "../../../src/features/policies/documents/build.ts";
import { cutPassages } from "../../../src/features/policies/documents/passages.ts";
import { GroupIndex } from "../../../src/features/policies/search/group-index.ts";
import { readRules } from "../../../src/features/policies/search/rules.ts";

const GUEST = { propertyId: "inn", propertyName: "", audience: "guest", today: "2026-06-01" };
const file = (sourceFile, markdown, audience = "guest") => ({
  sourceFile,
  markdown,
  audience,
  version: null,
});
const found = (index, question) =>
  index.search({ ...GUEST, question }).passages.map(({ sourceFile }) => sourceFile);

test("a paragraph that is marked as a heading is quoted once, and only its start heads what follows", () => {
  const paragraph = "Dogs stay on a lead in the garden. ".repeat(70).trim();
  const excerpts = cutPassages(`# Parking\n\nIt is free.\n\n# ${paragraph}\n\n## Cats\n\nThey stay indoors.`);
  expect(excerpts.map(({ text }) => text)).toEqual(["It is free.", paragraph, "They stay indoors."]);
  const [start, cats] = excerpts[2].headings;
  expect([start.length <= 200, paragraph.startsWith(start), cats]).toEqual([true, true, "Cats"]);
});

test("a kept shelf ranks as before when its group's rules are loaded again", () => {
  const shelfOf = (name, rules) => buildShelf("inn", [file(name, "# Parking\n\nIt is free.")], rules);
  const load = () => readRules("vocabulary.txt", "topic: rotenburo, onsen");
  const kept = shelfOf("kept.md", load());
  const ranked = (rules) =>
    found(new GroupIndex({ rules, shelves: [kept, shelfOf("fresh.md", rules)] }), "Parking?");
  expect(ranked(load())).toEqual(["kept.md", "fresh.md"]);
  expect(ranked(load())).toEqual(["kept.md", "fresh.md"]);
});

test("a staff document's words do not decide a tie between a guest's results", () => {
  const open = [file("a.md", "We have a zeppelinarium."), file("b.md", "We have a zeppelinodrom.")];
  const beside = (word) =>
    found(new GroupIndex(null, [buildShelf("inn", [file("s.md", word, "staff"), ...open])]), "Zeppelin?");
  expect(beside("We have a zeppelinodrom.")).toEqual(["a.md", "b.md"]);
  expect(beside("We have a zeppelinarium.")).toEqual(["a.md", "b.md"]);
});
