// @module-tag slow
import { expect, onTestFinished, test, vi } from "vitest";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { cliJson, newGroup, server } from "../../support/e2e/server.ts";
import { joinByPasskey, runProvider, signInByProvider } from "../../support/e2e/sign-in.ts";

browserTest(
  "an admin sets up company sign-in, and the next person at that browser is asked who they are",
  async () => {
    const group = await newGroup();
    const { issuer, client_id, client_secret } = await runProvider(group);
    const page = await newPage();
    const press = (name) => page.getByRole("button", { name }).click();
    await joinByPasskey(page, group, { email: "admin@example.com", role: "admin" });
    await page.goto(`/console/${group}/admin/settings`);
    await page.getByRole("link", { name: "Set up company sign-in" }).click();
    await page.getByLabel("Issuer").fill(issuer);
    await page.getByLabel("Client id").fill(client_id);
    await page.getByLabel("Client secret").fill(client_secret);
    await press("Check and save");
    await press("Try it");
    await page.getByLabel("Company email").fill("admin@example.com");
    await press("Log in");
    await page.getByText("The provider knew you as admin@example.com").waitFor();
    await expectAccessible(page, "company-sign-in");
    await press("Turn on");
    await page.getByText("Company sign-in is on").waitFor();

    await server.admin("POST", `/groups/${group}/people`, { email: "mo@example.com", role: "manager" });
    await press("Sign out");
    await signInByProvider(page, "mo@example.com");
    expect(await page.content()).toContain("mo@example.com");
  },
);

test("the command sets no issuer that fails its check, unless told not to check", async () => {
  const group = await newGroup();
  const { issuer } = await runProvider(group);
  vi.stubEnv("HOTEL_TOOLS_OIDC_SECRET", "secret");
  onTestFinished(() => void vi.unstubAllEnvs());
  const line = `group oidc set ${group} --issuer ${issuer}/typo --client-id id`;
  const { exitCode, stderr } = await server.cli(line.split(" "));
  expect(exitCode).not.toBe(0);
  expect(stderr).toContain("No OpenID Connect provider");
  expect(await cliJson(`group oidc show ${group}`)).toEqual({ provider: null });
  expect(await cliJson(`${line} --no-check`)).toMatchObject({ issuer: `${issuer}/typo` });
});
