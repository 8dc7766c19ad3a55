// @module-tag slow
import { expect } from "vitest";
import { browserTest, expectAccessible, newPage, pressedAt } from "../../support/e2e/browser.ts";
import { cliJson, newGroup, server } from "../../support/e2e/server.ts";
import { addAuthenticator } from "../../support/e2e/sign-in.ts";

/** The admin comes in as a real one does: by invitation and passkey. */
async function asAdmin(group) {
  const invitation = { email: "ines@example.com", name: "Inês Duarte", role: "admin" };
  const { url } = await server.admin("POST", `/groups/${group}/invitations`, invitation);
  const page = await newPage();
  await addAuthenticator(page);
  await page.goto(url);
  await page.getByRole("button", { name: "Create a passkey" }).click();
  await page.waitForURL(`**/console/${group}/**`);
  return page;
}

browserTest("the home page is accessible, and opens a client's set-up", async () => {
  const page = await newPage();
  await page.goto("/");
  await page.getByText("VS Code", { exact: true }).click();
  const { servers } = JSON.parse(await page.locator("details[open] pre").innerText());
  expect(servers["hotel-tools"]).toEqual({ type: "http", url: expect.stringMatching(/\/mcp$/) });
  await expectAccessible(page, "home");
});

browserTest(
  "an admin invites by keyboard, and every admin page is accessible",
  { timeout: 120_000 },
  async () => {
    const group = await newGroup();
    const page = await asAdmin(group);
    const open = (name) => page.getByRole("link", { name, exact: true }).first().click();
    for (const [email, role] of [
      ["ines", "manager"],
      ["tom", "front_desk"],
    ]) {
      await server.admin("POST", `/groups/${group}/keys`, {
        email: `${email}@example.com`,
        role,
        label: "Night audit script",
      });
    }

    await open("Invitations");
    await page.getByLabel("Work email").focus();
    for (const typed of ["mia@example.com", "Mia Chen", "Man", ""]) {
      await page.keyboard.type(typed);
      await page.keyboard.press("Tab");
    }
    for (const key of ["Space", "Tab", "Enter"]) await page.keyboard.press(key);
    expect(await page.locator("pre").innerText()).toContain("/invite/");
    await expectAccessible(page, "admin-invitation-link");

    for (const name of [
      "Invitations",
      "Keys",
      "Hotels",
      "Beach Hotel",
      "Settings",
      "Connections",
      "People",
      "Mia Chen",
    ]) {
      await open(name);
      await page.getByRole("heading", { level: 1, name }).waitFor();
      await page.waitForLoadState();
      await expectAccessible(page, `admin-${name.toLowerCase().replace(" ", "-")}`);
    }
    await page.getByText("Invited as Manager · Beach Hotel").waitFor();
    expect(await page.getByRole("button", { name: "Make a recovery link" }).count()).toBe(0);
    await server.admin("POST", `/groups/${group}/people`, { email: "mia@example.com", role: "manager" });

    const { x, y, width, height } = await page.getByRole("button", { name: "Disable" }).boundingBox();
    const spot = { x: x + width - 10, y: y + height / 2 };
    await page.getByRole("button", { name: "Disable" }).click();
    await page.getByRole("button", { name: "Yes, go ahead" }).click();
    await page.getByText("This person is disabled").waitFor();
    expect(await pressedAt(page, spot)).toEqual({ atFirst: undefined, later: "Enable" });

    expect(await cliJson(`person revoke mia@example.com --group ${group} --role manager`)).toMatchObject({
      grants: [],
    });
  },
);
