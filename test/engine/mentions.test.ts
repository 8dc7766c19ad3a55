import { expect, test } from "vitest";
import { Marker } from "../../src/engine/erasure/mentions.ts";

const ADA = { email: "ada@example.com", name: "Ada Okafor", phone: "+1 202 555 0142" };

function redact(guest, text) {
  const marker = new Marker("key");
  const marks = marker.mentionsOf(guest).map(({ mark }) => mark);
  return marker.redact(text, (mark) => marks.includes(mark));
}

test("other people's names, emails and numbers are not mentions", () => {
  const text = "Nada Okafor and Ada, nada@example.com, ada@example.com.au, +1 303 555 0142";
  expect(redact(ADA, text)).toBe(text);
});

test.each([
  [ADA, "EFT OKAFOR/ADA 17, 'Ada@Example.com'.", "EFT [erased] 17, '[erased]'."],
  [ADA, "Room 214 (202) 555-0142 or 0012025550142", "Room 214 [erased] or [erased]"],
  [{ phone: "+27 82 555 0142" }, "Call 082 555 0142", "Call [erased]"],
  [{ name: "Zoë Müller" }, "From ZOE MULLER's card", "From [erased]'s card"],
  [{ name: "Ana Maria de la Cruz Vega" }, "For Vega, Ana Maria de la Cruz today", "For [erased] today"],
  [{ name: "山田太郎" }, "本日山田太郎様と", "本日[erased]様と"],
])("%o is found in %s", (guest, text, redacted) => {
  expect(redact(guest, text)).toBe(redacted);
});

test("one group's marks mean nothing in another", () => {
  expect(new Marker("one").markOf(ADA.email)).not.toBe(new Marker("other").markOf(ADA.email));
});
