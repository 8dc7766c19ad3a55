// @module-tag slow
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../../scripts/support/assistant.ts";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { cliJson, newGroup, scratchFolder, server } from "../../support/e2e/server.ts";
import { joinByPasskey } from "../../support/e2e/sign-in.ts";
import { wordTable } from "../../support/policy-files.ts";

const DOGS = "Dogs are welcome in the garden rooms, and they cost 18 dollars a night.";
const OFFICE = "http://schemas.openxmlformats.org";

const FEES = wordTable([
  ["Notice", "Fee"],
  ["&lt; 7 days", "80 %"],
]);

function wordFile(sections) {
  const paragraphs = Object.entries(sections).map(
    ([heading, text]) =>
      `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>${heading}</w:t></w:r></w:p><w:p><w:r><w:t>${text}</w:t></w:r></w:p>`,
  );
  const document = `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"><w:body>${paragraphs.join("")}${FEES}</w:body></w:document>`;
  return Buffer.from(zipSync({ "word/document.xml": strToU8(document) }));
}

const RULES = wordFile({ Pets: DOGS, "Quiet hours": "Please keep the noise down between 22:00 and 07:00." });

browserTest(
  "a manager uploads a Word file, and a guest's assistant quotes it",
  { timeout: 90_000 },
  async () => {
    const group = await newGroup();
    const { key } = await server.admin("POST", `/groups/${group}/keys`, {
      role: "guest",
      email: "ada@example.com",
    });
    const guest = await connect({ url: server.url, key });
    onTestFinished(() => guest.close());
    const dog = { question: "Can I bring my dog?" };
    const page = await newPage();
    await joinByPasskey(page, group, { email: "ines@example.com", role: "manager" });
    await page.getByRole("link", { name: "Policies", exact: true }).click();
    await page.waitForURL("**/policies");

    expect(await page.locator("input[name=audience]:checked").count()).toBe(0);
    const file = { name: "House rules.docx", mimeType: "application/octet-stream", buffer: RULES };
    await page.locator("input[type=file]").setInputFiles(file);
    await page.getByLabel("Guests and staff").check();
    await page.getByRole("button", { name: "Preview", exact: true }).click();
    await page.getByText(DOGS).waitFor();
    expect(await page.getByRole("cell").allInnerTexts()).toEqual(["< 7 days", "80 %"]);
    await expectAccessible(page, "policy-preview");
    expect((await guest.attempt("search_policy", dog)).isError).toBe(true);

    await page.getByRole("button", { name: "Add for guests and staff" }).click();
    await page.getByText("It holds from the next search.").waitFor();
    expect(await guest.call("search_policy", dog)).toMatchObject({
      confident: true,
      passages: [{ text: DOGS, heading: "Pets", source_file: "House rules.docx" }],
    });

    await guest.call("search_policy", { question: "Is there parking?" });
    await page.getByRole("link", { name: "All policies" }).click();
    await page.getByLabel("Question").fill(dog.question);
    await page.getByRole("button", { name: "Ask" }).click();
    await page.getByText(DOGS).waitFor();
    await expectAccessible(page, "policies");

    await page.getByRole("link", { name: "House rules.docx" }).click();
    await page.getByText("Replace with a new version").click();
    await page.getByText("Remove this document").click();
    await expectAccessible(page, "policy");
    await page.getByRole("button", { name: "Yes, remove it" }).click();
    await page.getByText("No documents yet").waitFor();
  },
);

test("the operator adds, lists and removes a document", async () => {
  const group = await newGroup();
  const file = join(scratchFolder(), "Règles & co.docx");
  writeFileSync(file, RULES);
  const exitOf = async (...args) => (await server.cli(["policy", ...args, "--group", group])).exitCode;
  expect([await exitOf("add", file), await exitOf("add", `${file}.pdf`, "--audience", "guest")]).toEqual([
    2, 1,
  ]);

  const added = await cliJson(
    `policy add --group ${group} --property beach --audience staff --language fr`,
    file,
  );
  expect(added).toMatchObject({ name: "Règles & co.docx", passages: 2, language: "fr" });
  expect((await cliJson(`policy list --group ${group}`)).policies).toEqual([added]);
  expect([await exitOf("remove", added.id), await exitOf("remove", added.id)]).toEqual([0, 1]);
});

test("the operator is told of a document's dates", async () => {
  const group = await newGroup();
  const file = join(scratchFolder(), "pool.md");
  writeFileSync(file, "---\neffective_to: 2020-01-01\n---\nThe pool opens at nine.");
  for (const args of [["add", file, "--audience", "guest"], ["list"]]) {
    expect((await server.cli(["policy", ...args, "--group", group])).stdout).toContain("until 2020-01-01");
  }
});
