import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { asOperator, perform } from "../../../src/engine/pipeline/operation.ts";
import { addPolicy } from "../../../src/features/policies/operations/add.ts";
import { listPolicies } from "../../../src/features/policies/operations/list.ts";
import { tryQuestion } from "../../../src/features/policies/operations/try.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { connect, race } from "../../support/worker/assistant.ts";
import { backUp, lose, restore } from "../../support/worker/backup.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { scansIn, statementLog } from "../../support/worker/query-plans.ts";

const pets = (price) => `# Pets\n\nDogs are welcome in all of the rooms, and they cost ${price} a night.`;
const SECRET = "# Tresor\n\nDer Code für den Tresor im Büro ist 4711, und er wird jeden Monat geändert.";

const add = (group, text, query = {}) =>
  group.api(
    "POST",
    `/policies?${new URLSearchParams({ name: "house.md", audience: "guest", ...query })}`,
    text,
  );
const ask = (who, question = "Can I bring my dog?", property = "beach") =>
  who.call("search_policy", { question, property });
/** Each way to learn of SECRET: by search, in the outline and by its heading. */
const WAYS_TO_SECRET = [{ question: "Tresor Code" }, { question: "Zeppelin?" }, { heading: "Tresor" }];
const TRACES_OF_SECRET = /Tresor|4711|intern|"de"/;
const seenBy = async (who, args, property = "beach") =>
  JSON.stringify(await who.call("search_policy", { ...args, property }));
const quoted = async (...args) => (await ask(...args)).passages.map(({ text }) => text).join();

function upload(fields, text = pets(20), name = "house.md") {
  const form = new FormData();
  form.set("file", new File([text], name));
  for (const [field, value] of Object.entries({ step: "add", ...fields })) form.set(field, value);
  return form;
}

test("a document holds from the next search, is replaced by its name, and is removed", async () => {
  const group = await newGroup();
  const guest = await group.as("guest");
  const first = await add(group, pets(20), { property: "beach" });
  expect(first).toMatchObject({ version: 1, passages: 1, language: "en" });
  expect(await quoted(guest)).toContain("20 a night");
  expect(await quoted(guest, "Can I bring my dog?", "lodge")).toBe("");

  expect(await add(group, pets(25), { property: "beach" })).toMatchObject({ id: first.id, version: 2 });
  expect((await ask(guest)).passages).toMatchObject([
    { text: expect.stringContaining("25 a night"), source_file: "beach/house.md", version: "2" },
  ]);
  expect((await group.api("GET", `/policies/${first.id}?version=1`)).text).toBe(pets(20));

  await group.api("DELETE", `/policies/${first.id}`);
  expect(await guest.refusal("search_policy", { question: "Dogs?", property: "beach" })).toMatch(
    /^unavailable:/,
  );
  const left = env.DB.prepare("SELECT count(*) AS n FROM policy_texts WHERE hotel_group_id = ?").bind(
    group.id,
  );
  expect(await left.first("n")).toBe(0);
  expect((await group.records()).filter(({ tool }) => /^policy\.(add|remove)/.test(tool))).toMatchObject([
    { tool: "policy.add", target: first.id, property: "beach", detail: "version 1 for guest" },
    { tool: "policy.add", target: first.id, detail: "version 2 for guest" },
    { tool: "policy.remove", target: first.id, status: "ok" },
  ]);
});

test("a staff document reaches no guest by search, outline, heading or language", async () => {
  const group = await newGroup();
  await group.api("PATCH", "", { public_endpoint: true });
  await add(group, pets(20));
  const guests = [await group.as("guest"), await connect({ path: `/public/${group.id}/mcp` })];
  const desk = await group.as("front_desk");
  // It is for guests at first, so that a shelf of it is cached for them.
  await add(group, SECRET, { name: "intern.md" });
  expect(await quoted(guests[0], "Tresor Code")).toContain("4711");
  await add(group, SECRET, { name: "intern.md", audience: "staff" });

  for (const args of WAYS_TO_SECRET) {
    expect(await seenBy(desk, args)).toContain("Tresor");
    for (const guest of guests) expect(await seenBy(guest, args)).not.toMatch(TRACES_OF_SECRET);
  }
  const languages = async (who) => (await who.call("get_context")).hotels[0].policy_languages;
  expect([await languages(guests[0]), await languages(desk)]).toEqual([["en"], ["en", "de"]]);
  const admin = await atConsole(group, "admin");
  expect(
    (await admin.post("policies/try", { question: "Tresor Code", property: "beach" })).text,
  ).not.toContain("4711");
});

test("a document reaches no other hotel and no other group", async () => {
  const [group, other] = [await newGroup(), await newGroup()];
  for (const each of [group, other]) await add(each, pets(20));
  const { id } = await add(group, SECRET, { name: "intern.md", property: "beach" });
  const [ours, theirs] = [await group.as("manager"), await other.as("manager")];
  for (const args of WAYS_TO_SECRET) {
    expect(await seenBy(ours, args)).toContain("Tresor");
    expect(await seenBy(ours, args, "lodge")).not.toMatch(TRACES_OF_SECRET);
    expect(await seenBy(theirs, args)).not.toMatch(TRACES_OF_SECRET);
  }
  for (const method of ["GET", "DELETE"])
    await expect(other.api(method, `/policies/${id}`)).rejects.toThrow(/No uploaded document/);
});

test("an upload holds only between its dates, and for the audience that was chosen", async () => {
  const group = await newGroup();
  await add(group, `---\neffective_to: 2001-01-01\naudience: guest\n---\n${pets(1)}`, { name: "old.md" });
  await add(group, `---\naudience: guest\n---\n${pets(2)}`, { audience: "staff" });
  expect(await quoted(await group.as("guest"))).toBe("");
  expect(await quoted(await group.as("front_desk"))).toMatch(/^Dogs[^.]* 2 a night\.$/);
});

test("uploads are searched and listed beside the folder's files", async () => {
  // Its folder is test/fixtures/policy/policy-uploads.
  const group = await newGroup({ id: "policy-uploads" });
  const guest = await group.as("guest");
  await add(group, pets(20));
  expect([await quoted(guest), await quoted(guest, "Where do I park?")]).toEqual([
    expect.stringContaining("20 a night"),
    expect.stringContaining("garage"),
  ]);
  const folder = [{ name: "parking.md", property: "beach", audience: "guest", passages: 1 }];
  expect(await group.api("GET", "/policies")).toMatchObject({ policies: [{ name: "house.md" }], folder });
  expect((await (await atConsole(group, "admin")).get("policies")).text).toContain(
    "parking.md From the policy folder",
  );
  const lodge = await atConsole(group, "manager", { properties: ["lodge"] });
  expect((await lodge.get("policies")).text).not.toContain("parking.md");
});

test("uploads do not hide a folder's index that cannot be read", async () => {
  const group = await newGroup();
  await add(group, pets(20));
  const ASSETS = { fetch: async () => new Response("", { status: 500 }) };
  const operator = await asOperator(
    { ...servicesOf(env), asset: servicesOf({ ...env, ASSETS }).asset },
    group.id,
  );
  await expect(
    perform(operator, tryQuestion, { question: "Dogs?", property: "beach" }),
  ).rejects.toMatchObject({
    code: "unavailable",
  });
  expect((await perform(operator, listPolicies)).folder_problem).toContain("cannot be read");
});

test("a search reads one table for the versions, and a text only once", async () => {
  const group = await newGroup();
  const guest = await group.as("guest");
  await add(group, pets(20));
  await ask(guest);
  const log = statementLog();
  const stop = log.watch();
  await ask(guest).finally(stop);
  const reads = [...log.seen].filter(([sql]) => /^select.*"policy_/.test(sql));
  expect(reads.map(([sql]) => /from "(\w+)"/.exec(sql)[1])).toEqual(["policy_versions"]);
  expect(await scansIn(reads)).toEqual([]);
});

test("a search does not read a document that is out of its dates", async () => {
  const group = await newGroup();
  const guest = await group.as("guest");
  await add(group, `---\neffective_to: 2001-01-01\n---\n${pets(1)}`);
  const log = statementLog();
  const stop = log.watch();
  await ask(guest).finally(stop);
  expect([...log.seen].filter(([sql]) => sql.includes('"policy_texts"'))).toEqual([]);
});

test("an outline says how many documents it leaves out", async () => {
  const group = await newGroup();
  for (let n = 0; n < 31; n++) await add(group, pets(n), { name: `${n}.md` });
  const { outline, more_documents } = await ask(await group.as("guest"), "Zeppelin?");
  expect([outline.length, more_documents]).toEqual([30, 1]);
});

test("2 MB of text comes back whole from a backup, and more is refused", { tags: ["slow"] }, async () => {
  const group = await newGroup();
  const rules = `\n\n# Rules\n\n${'"Ruhe" 😀 für\talle. '.repeat(100)}`;
  const text = rules.repeat(900).trim();
  const padded = text + "x".repeat(2 * 1024 * 1024 - Buffer.byteLength(text));
  // For staff, so that the guest's search below need not index it.
  const { id } = await add(group, padded, { audience: "staff" });
  await add(group, pets(20), { name: "pets.md" });
  await expect(add(group, `${padded}x`)).rejects.toThrow(/2 MB of text/);
  await expect(add(group, padded, { name: "second.md" })).rejects.toThrow(/3 MB of text in all/);

  const lines = await backUp(group);
  await lose(group);
  await restore(lines);
  expect((await group.api("GET", `/policies/${id}`)).text === padded).toBe(true);
  expect(await quoted(await group.as("guest"))).toContain("20 a night");
});

test("versions that race each get a number of their own", async () => {
  const group = await newGroup();
  const added = await race(3, (n) => add(group, pets(n)));
  expect(added.map(({ version }) => version).sort()).toEqual([1, 2, 3]);
  expect((await group.api("GET", "/policies")).policies).toMatchObject([{ version: 3 }]);
});

test.each([
  [{ audience: "" }, pets(1), /choose guest or staff/],
  [{ property: "moon" }, pets(1), /No such hotel/],
  [{ name: "../house.md" }, pets(1), /without a folder/],
  [{ name: "house.exe" }, pets(1), /not in a format/],
  [{ language: "German" }, pets(1), /two letters/],
  [{}, "# Only a heading", /no text/],
  [{}, `---\naudience: staff\n---\n${pets(1)}`, /says that it is for staff/],
  [{ name: "house.Staff.md" }, pets(1), /says that it is for staff/],
  [{}, "# A\n\nok\n\n".repeat(10_001), /10000 passages/],
])("%o is refused with its cause", async (query, text, cause) => {
  await expect(add(await newGroup(), text, query)).rejects.toThrow(cause);
});

test("a demo deployment takes no documents", async () => {
  const services = servicesOf(env);
  const demo = { ...services, settings: { ...services.settings, DEPLOYMENT: "demo" } };
  const operator = await asOperator(demo, (await newGroup()).id);
  await expect(addPolicy(operator, { name: "a.md", audience: "guest" }, pets(1))).rejects.toMatchObject({
    code: "denied",
  });
});

test("a manager changes only the documents of their own hotels, and the desk none", async () => {
  const group = await newGroup();
  const whole = await add(group, pets(1), { name: "group.md" });
  const theirs = await add(group, pets(2), { name: "lodge.md", property: "lodge" });
  const foreign = await add(await newGroup(), pets(3));
  const manager = await atConsole(group, "manager", { properties: ["beach"] });
  const send = async (path, fields) =>
    (await manager.post(path, upload({ audience: "guest", ...fields }))).status;
  expect({
    own: await send("policies", { property: "beach" }),
    other: await send("policies", { property: "lodge" }),
    whole: await send("policies", {}),
    replaceOther: await send(`policies/${theirs.id}`, { property: "beach" }),
    replaceWhole: await send(`policies/${whole.id}`, { property: "beach" }),
    read: (await manager.get(`policies/${theirs.id}`)).status,
    readForeign: (await manager.get(`policies/${foreign.id}`)).status,
    removeOther: (await manager.post(`policies/${theirs.id}/remove`)).status,
    removeWhole: (await manager.post(`policies/${whole.id}/remove`)).status,
    desk: (await (await atConsole(group, "front_desk")).get("policies")).status,
  }).toEqual({
    own: 200,
    other: 404,
    whole: 403,
    replaceOther: 404,
    replaceWhole: 404,
    read: 404,
    readForeign: 404,
    removeOther: 404,
    removeWhole: 403,
    desk: 403,
  });
  const { text } = await manager.post("policies/try", { question: "Dogs?", property: "lodge" });
  expect(text).toContain("No such hotel");
  expect(text).not.toMatch(/lodge\.md|2 a night/);
  expect((await group.api("GET", "/policies")).policies.map(({ version }) => version)).toEqual([1, 1, 1]);
});

test("the console needs an audience, stores no preview, adds once, and replaces under a new name", async () => {
  const group = await newGroup();
  const admin = await atConsole(group, "admin");
  const stored = async () => (await group.api("GET", "/policies")).policies;
  expect((await admin.post("policies", upload({}))).text).toContain("Choose who may read");
  const preview = await admin.post(
    "policies",
    upload({ audience: "staff", step: "preview" }, pets("<b>9</b>")),
  );
  expect(preview.html).toContain("&lt;b&gt;9");
  expect(await stored()).toEqual([]);

  const send = () => admin.post("policies", upload({ audience: "staff", form_token: "drawn-once" }));
  await send();
  const { path } = await send();
  expect(await stored()).toMatchObject([{ version: 1, audience: "staff" }]);
  const replaced = await admin.post(path, upload({ audience: "guest" }, pets(30), "2027.txt"));
  expect(replaced.html).not.toContain("checked");
  expect(await stored()).toMatchObject([{ version: 2, audience: "guest", name: "2027.txt" }]);
  await admin.post(formOn(replaced, "remove").action);
  expect(await stored()).toEqual([]);
});

test("searches that were not confident are counted by topic, without the asker's words", async () => {
  const group = await newGroup();
  const guest = await group.as("guest");
  await add(group, pets(20));
  for (const question of ["Can I bring my dog?", "Where can Zebulon park?", "Is there parking?", "Zebulon?"])
    await ask(guest, question);
  await ask(guest, "Is there parking?", "lodge");
  await guest.call("search_policy", { heading: "Zebulon", property: "beach" });
  const manager = await atConsole(group, "manager", { properties: ["beach"] });
  const { text } = await manager.get("policies");
  expect(text).toMatch(/30 days: 3 of 4\. Parking 2 of 2 Other 1 of 1/);
  const rows = await env.DB.prepare("SELECT * FROM policy_searches WHERE hotel_group_id = ?")
    .bind(group.id)
    .all();
  expect(JSON.stringify([rows.results, await group.records()])).not.toMatch(/zebulon/i);
});
