// @module-tag slow
import { expect } from "vitest";
import { browserTest, expectAccessible, newPage, SITE } from "../../support/e2e/browser.ts";
import { connectByOAuth } from "../../support/e2e/oauth-client.ts";
import { cliJson, newGroup, server } from "../../support/e2e/server.ts";
import {
  addAuthenticator,
  chooseGroup,
  createPasskey,
  signInByPasskey,
  signInByProvider,
  signInToDemo,
  startProvider,
} from "../../support/e2e/sign-in.ts";

async function expectWorkingAfter(assistant, group, method) {
  const result = await assistant.callTool({ name: "list_activities", arguments: { property: "beach" } });
  expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
  const { records } = await server.admin("GET", `/groups/${group}/audit`);
  const signIn = records.findLast(({ tool }) => tool === "sign_in");
  expect(signIn).toMatchObject({ status: "ok", detail: method });
  expect(records.find(({ tool }) => tool === "list_activities")).toMatchObject({
    role: "manager",
    subject: signIn.subject,
  });
}

const goToSignIn = (page) => page.getByRole("link", { name: "Sign in as staff" }).click();

browserTest("an assistant goes from a 401 to a tool call through the group's provider", async () => {
  const group = await newGroup();
  await server.admin("POST", `/groups/${group}/people`, { email: "mo@example.com", role: "manager" });
  await startProvider(group);
  const assistant = await connectByOAuth(await newPage(), async (page) => {
    await goToSignIn(page);
    await chooseGroup(page, group);
    await expectAccessible(page, "sign-in-methods");
    await signInByProvider(page, "mo@example.com");
  });
  await expectWorkingAfter(assistant, group, "oidc");
});

browserTest(
  "an invited person makes a passkey, and with it their assistant goes from a 401 to a tool call",
  async () => {
    const group = await newGroup();
    const { url } = await cliJson(`person invite mo@example.com --group ${group} --role manager`);
    const page = await newPage();
    await addAuthenticator(page);
    await page.goto(url.replace("localhost", "127.0.0.1"));
    await expectAccessible(page, "invitation");
    await page.getByRole("link", { name: "Open this page on localhost" }).click();
    await page.waitForURL(url);
    await createPasskey(page);
    await page.context().clearCookies();
    expect((await page.goto(url)).status()).toBe(404);
    await expectAccessible(page, "invitation-used");

    const assistant = await connectByOAuth(page, async () => {
      await goToSignIn(page);
      await chooseGroup(page, group);
      await signInByPasskey(page);
    });
    await expectWorkingAfter(assistant, group, "passkey");
  },
);

browserTest("the demo's people sign in with one click", async () => {
  const page = await newPage();
  await page.goto("/console");
  await expectAccessible(page, "sign-in");
  await signInToDemo(page, "Priya Raman · Manager");
  expect(page.url()).toContain(`${SITE}/console/coastal`);
});
