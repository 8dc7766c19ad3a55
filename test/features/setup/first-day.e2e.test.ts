import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { spawnCli } from "../../../scripts/support/cli.ts";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { callCli } from "../../support/e2e/cli.ts";
import { connectByOAuth } from "../../support/e2e/oauth-client.ts";
import { scratchFolder, startOwnServer } from "../../support/e2e/server.ts";
import { addAuthenticator, createPasskey } from "../../support/e2e/sign-in.ts";

const BOOKINGS =
  "Booking ID,Guest name,Arrival,Departure,Total\n1001,Ada Okafor,2027-03-14,2027-03-17,609.50\n";
const DOGS = "Dogs are welcome in the garden rooms, and they cost 18 euros a night.";
const SLOW = { tags: ["slow"] };

/** Runs what `npm start -- --no-demo` runs, and reads the link as a person would. */
async function startEmptyServer() {
  const child = spawnCli(["serve", "--no-demo", "--port", "0", "--state", scratchFolder()]);
  const closed = once(child, "close");
  child.stderr.on("data", (text) => console.error(String(text)));
  onTestFinished(async () => void (child.kill() && (await closed)));
  for await (const line of createInterface({ input: child.stdout })) {
    if (line.includes("/set-up/")) return line.trim();
  }
  throw new Error("The server printed no set-up link.");
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const upload = (page, name, text) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function fill(page, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = page.locator(`main [name=${name}]`).first();
    const isList = await field.evaluate((element) => element.tagName === "SELECT");
    await (isList ? field.selectOption(value) : field.fill(value));
  }
}

async function expectSteps(page, states) {
  await Promise.all([page.waitForEvent("load"), follow(page, "Set-up")]);
  expect((await page.locator("tbody .badge").allInnerTexts()).join(", ")).toBe(states);
}

browserTest("from an empty server to a clerk's assistant that answers, with one command", SLOW, async () => {
  const link = await startEmptyServer();
  const [admin, clerk] = [await newPage(), await newPage()];
  await addAuthenticator(admin);
  await admin.goto(link);
  await fill(admin, {
    group_name: "Acme Hotels",
    group_id: "acme hotels",
    name: "Ana Reis",
    email: "ana@acme.example",
  });
  await press(admin, "Create the group");
  await admin.getByRole("alert").first().waitFor();
  expect(await admin.getByLabel("Your name").inputValue()).toBe("Ana Reis");
  await admin.goto(link);
  await fill(admin, {
    group_name: "Acme Hotels",
    group_id: "acme",
    name: "Ana Reis",
    email: "ana@acme.example",
  });
  await expectAccessible(admin, "first-group");
  await press(admin, "Create the group");
  await createPasskey(admin);
  await admin.getByText("0 of 6 steps done.").waitFor();
  await expectAccessible(admin, "checklist-new");
  await clerk.goto(link);
  expect(await clerk.getByRole("alert").innerText()).toContain("already set up");

  await follow(admin, "Add a hotel");
  await fill(admin, { name: "Quay Hotel", id: "quay", time_zone: "Europe/Lisbon", currency: "EUR" });
  await press(admin, "Add hotel");
  await admin.getByText("Added Quay Hotel.").waitFor();
  await expectSteps(admin, "Done, To do, To do, To do, To do, To do");

  await follow(admin, "Import a file");
  await admin.waitForURL("**/data");
  await upload(admin, "bookings.csv", BOOKINGS);
  await press(admin, "Preview");
  await admin.getByRole("heading", { name: "Preview of bookings.csv" }).waitFor();
  await press(admin, "Import");
  await admin.getByText("The import is complete.").waitFor();
  await expectSteps(admin, "Done, Done, To do, To do, To do, To do");

  await follow(admin, "Add a policy");
  await upload(admin, "House rules.md", `# House rules\n\n## Pets\n\n${DOGS}\n`);
  await admin.getByLabel("Guests and staff").check();
  await press(admin, "Preview");
  await press(admin, "Add for guests and staff");
  await admin.getByText("It holds from the next search.").waitFor();
  await expectSteps(admin, "Done, Done, Done, To do, To do, To do");

  await follow(admin, "Invite someone");
  await fill(admin, { email: "tom@acme.example", role: "front_desk" });
  await admin.getByLabel("Quay Hotel").check();
  await press(admin, "Make the link");
  const invitation = await admin.locator("pre").innerText();
  await expectSteps(admin, "Done, Done, Done, Started, To do, To do");

  await addAuthenticator(clerk);
  await clerk.goto(invitation);
  await createPasskey(clerk);
  const assistant = await connectByOAuth(clerk, () => {}, { site: new URL(link).origin });
  await expectSteps(admin, "Done, Done, Done, Done, To do, To do");

  const ask = async (name, args) => (await assistant.callTool({ name, arguments: args })).structuredContent;
  expect(await ask("lookup_booking", { booking_id: "1001" })).toMatchObject({
    bookings: [{ guest_name: "Ada Okafor", check_out: "2027-03-17" }],
  });
  expect(await ask("search_policy", { question: "Can a guest bring a dog?" })).toMatchObject({
    passages: [{ text: DOGS, source_file: "House rules.md" }],
  });
  await expectSteps(admin, "Done, Done, Done, Done, Done, To do");
  await follow(admin, "See how to connect");
  await admin.getByRole("heading", { name: "Connections", level: 1 }).waitFor();
  await follow(admin, "Set-up");

  await follow(admin, "Set the webhook");
  await admin.getByLabel("Webhook address").fill(new URL("/chat", link).href);
  await press(admin, "Save webhook");
  await admin.getByText("Notices now go to").waitFor();
  await expectSteps(admin, "Done, Done, Done, Done, Done, Done");
  await expectAccessible(admin, "checklist-done");
});

test(
  "of the forms sent at once one makes a group, and sending it again gives the same invitation",
  SLOW,
  async () => {
    const server = await startOwnServer({ demo: false });
    onTestFinished(() => server.stop());
    const { url } = await server.admin("POST", "/set-up-link");
    const send = (id, to = url) =>
      fetch(to, {
        method: "POST",
        redirect: "manual",
        headers: { Origin: new URL(url).origin },
        body: new URLSearchParams({
          group_name: id,
          group_id: id,
          name: id,
          email: `${id}@example.com`,
          form_token: id,
        }),
      });
    expect((await send("cut", url.slice(0, -1))).status).toBe(403);

    const ids = ["a", "a", "b", "b", "c", "c"];
    const replies = await Promise.all(ids.map((id) => send(id)));
    const { groups } = await server.admin("GET", "/groups");
    expect(groups).toHaveLength(1);
    const [{ id: winner }] = groups;
    expect(replies.map(({ status }) => status)).toEqual(ids.map((id) => (id === winner ? 303 : 409)));
    const invitations = [...replies, await send(winner)].flatMap(
      ({ headers }) => headers.get("Location") ?? [],
    );
    expect(invitations).toEqual(Array(3).fill(expect.stringContaining(`/invite/${winner}.`)));
    expect(new Set(invitations).size).toBe(1);
    expect(await server.admin("POST", "/set-up-link")).toEqual({ url: null });

    // A name that lost is still free, and both logs are whole.
    const loser = ids.find((id) => id !== winner);
    await server.admin("POST", "/groups", { id: loser, name: "Later" });
    const log = join(scratchFolder(), "log.jsonl");
    for (const id of [winner, loser]) {
      writeFileSync(log, (await server.cli(["audit", "export", "--group", id])).stdout);
      expect(await callCli(["audit", "verify", log])).toMatchObject({ exitCode: 0 });
    }
  },
);
