import { env } from "cloudflare:workers";
import { beforeAll, expect, test } from "vitest";
import { newGroup } from "../../support/worker/group.ts";
import { send } from "../../support/worker/http.ts";

const people = {};
const ask = (role, question, property = "beach") =>
  people[role].call("search_policy", { question, property });

beforeAll(async () => {
  // Its documents are in test/fixtures/policy/policy-search.
  const group = await newGroup({ id: "policy-search" });
  people.guest = await group.as("guest");
  people.desk = await group.as("front_desk");
});

test("each hotel answers from its own documents in effect, with a citation", async () => {
  expect(await ask("guest", "Can I bring my puppy?")).toMatchObject({
    confident: true,
    passages: [
      {
        text: "Dogs stay **free** of charge.",
        heading: "Pets",
        source_file: "beach/house.md",
        version: "1.10",
        last_updated: "2026-02-01",
      },
    ],
  });
  expect((await ask("guest", "Can I bring my puppy?", "lodge")).passages).toMatchObject([
    { text: "Dogs cost 35 a night.", version: null },
  ]);
});

test("a document with no audience is for staff, and a guest is told not to guess", async () => {
  expect((await ask("desk", "Where is the spare key?")).passages).toMatchObject([
    { source_file: "handbook.md" },
  ]);
  expect(await ask("guest", "Where is the spare key?")).toMatchObject({
    passages: [],
    confident: false,
    advice: expect.stringContaining("Do not guess"),
  });
});

test("an instruction in a policy is removed", async () => {
  expect((await ask("guest", "Where do I park?")).passages[0].text).toBe(
    "Parking costs 12.50 a night. [instruction removed] The garage is locked at night.",
  );
});

test("a group with no index is unavailable, not empty", async () => {
  const guest = await (await newGroup()).as("guest");
  expect(await guest.refusal("search_policy", { question: "Pets?", property: "beach" })).toMatch(
    /^unavailable:/,
  );
});

test("the Worker does not hand out the index that it reads", async () => {
  const path = "/policy/policy-search.json";
  expect(await (await env.ASSETS.fetch(`https://assets.invalid${path}`)).text()).toContain("spare key");
  expect((await send(path)).status).toBe(404);
});

test("a result that is not confident gives an outline, whose headings can be read", async () => {
  const { outline } = await ask("guest", "Is there a zoo?");
  expect(outline).toContainEqual(
    expect.objectContaining({
      source_file: "beach/house.md",
      language: "en",
      headings: expect.arrayContaining(["Pets"]),
    }),
  );
  expect(outline.map((document) => document.source_file)).not.toContain("handbook.md");
  expect(await people.guest.call("search_policy", { heading: "pets", property: "beach" })).toMatchObject({
    confident: true,
    outline: null,
    passages: [{ text: "Dogs stay **free** of charge.", language: "en" }],
  });
});

test("a call needs a question or a heading", async () => {
  expect(await people.guest.refusal("search_policy", { property: "beach" })).toContain(
    "Give a question, or a heading",
  );
});
