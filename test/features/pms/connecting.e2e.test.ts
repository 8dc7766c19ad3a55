// @module-tag slow
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { browserTest, expectAccessible, newPage } from "../../support/e2e/browser.ts";
import { cliJson, newGroup, scratchFolder, server } from "../../support/e2e/server.ts";
import { joinByPasskey } from "../../support/e2e/sign-in.ts";
import { apaleoFake } from "../../support/pms/apaleo.ts";
import { newFakePms } from "../../support/pms/fake.ts";
import { onLoopback } from "../../support/pms/loopback.ts";

async function hotelWithPms() {
  const fake = newFakePms(apaleoFake);
  const { url, close } = await onLoopback(fake);
  onTestFinished(close);
  return { fake, url, group: await newGroup() };
}

function fileWith(text) {
  const file = join(scratchFolder(), "credentials.json");
  writeFileSync(file, text);
  return file;
}

test("the operator connects, syncs, reads the status and disconnects", async () => {
  const { fake, url, group } = await hotelWithPms();
  const stay = fake.addStay();
  const secret = fake.credentials.client_secret;
  const settings = Object.entries(fake.settings).map((setting) => ` --setting ${setting.join("=")}`);
  const connect = `connect --property beach --system apaleo --hotel-code ${fake.hotelCode} --base-url ${url} --token-url ${url}${fake.tokenPath}${settings.join("")}`;
  async function expectRun(exitCode, words, line, ...more) {
    const run = await server.cli(["pms", ...line.split(" "), "--group", group, ...more]);
    expect(run.stdout + run.stderr).toMatch(words);
    expect(run.stdout + run.stderr).not.toContain(secret);
    expect(run.exitCode).toBe(exitCode);
  }

  await expectRun(1, "No hotel of this group is connected", "sync");
  await expectRun(2, "Give --credentials a JSON file with client_id, client_secret", connect);
  await expectRun(2, "one of apaleo, mews, opera", connect, "--system", "fidelio");
  await expectRun(2, "NAME=VALUE", connect, "--setting", "vat_type");
  await expectRun(1, "must be a JSON object", connect, "--credentials", fileWith(`{"a": ${secret}`));
  await expectRun(
    1,
    "also needs client_id",
    connect,
    "--credentials",
    fileWith(`{"client_secret": "${secret}"}`),
  );

  const file = fileWith(`\uFEFF${JSON.stringify(fake.credentials)}\r\n`);
  await expectRun(
    0,
    /Beach Hotel \(America\/New_York, USD\).*Posting is off/s,
    connect,
    "--credentials",
    file,
  );
  expect(await cliJson(`pms ${connect} --group ${group} --posting on --credentials`, file)).toMatchObject({
    posting: true,
    settings: fake.settings,
  });
  await expectRun(0, /beach +apaleo .* live +yes/, "sync --property beach");
  expect((await server.cli(["export", "bookings", "--group", group])).stdout).toContain(stay.bookingId);

  fake.isRevoked = true;
  fake.expireTokens();
  await expectRun(1, "The sync of beach failed. The PMS answered HTTP 40", "sync");
  await expectRun(0, /revoked.*Last error of beach/s, "status");
  await expectRun(0, "Disconnected beach", "disconnect --property beach");
  expect(await cliJson(`pms status --group ${group}`)).toEqual({ hotels: [] });
});

browserTest("an admin connects a hotel on its page", async () => {
  const { fake, url, group } = await hotelWithPms();
  const page = await newPage();
  await joinByPasskey(page, group, { role: "admin", email: "admin@example.com" });
  await page.goto(`/console/${group}/admin/hotels/beach`);
  const form = page.locator("details", { hasText: "Apaleo" });
  await form.locator("summary").click();
  await expectAccessible(page, "pms-connect");
  await form.getByLabel("Hotel code").fill(fake.hotelCode);
  for (const [name, value] of Object.entries(fake.credentials))
    await form.locator(`[name="credentials.${name}"]`).fill(value);
  await form.getByLabel("API address").fill(url);
  await form.getByLabel("Token address").fill(url + fake.tokenPath);
  await form.getByRole("button", { name: "Connect to Apaleo" }).click();
  await page.getByRole("button", { name: "Sync now" }).click();
  await page.getByText("The sync has ended.").waitFor();
  await expectAccessible(page, "pms-connected");
  await page.getByRole("link", { name: "Hotels", exact: true }).click();
  await page.getByRole("cell", { name: "Live" }).waitFor();
  await expectAccessible(page, "pms-hotels");
  await cliJson(`pms disconnect --group ${group} --property beach`);
});
