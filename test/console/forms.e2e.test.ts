// @module-tag slow
import { expect } from "vitest";
import { browserTest, expectAccessible, newPage, pointOn, pressedAt } from "../support/e2e/browser.ts";
import { fakeChat } from "../support/e2e/fake-chat.ts";
import { cliJson, newGroup } from "../support/e2e/server.ts";
import { joinByPasskey } from "../support/e2e/sign-in.ts";

browserTest(
  "an admin corrects a form, removes a hotel when sure, and tests the webhook",
  { tags: ["slow"], timeout: 120_000 },
  async () => {
    const [group, page, chat] = [await newGroup(), await newPage(), await fakeChat()];
    chat.answer = ({ response }) => response.end("ok");
    const press = (name) => page.getByRole("button", { name }).click();
    await joinByPasskey(page, group, { email: "ines@example.com", role: "admin" });
    await page.goto(`/console/${group}/admin/hotels`);
    const offered = (label) =>
      page.getByLabel(label).evaluate(({ list }) => [...list.options].map(({ value }) => value));
    expect(await offered("Time zone")).toContain("Europe/Lisbon");
    expect(await offered("Currency")).toContain("EUR");
    for (const [name, typed] of Object.entries({
      name: "Quay",
      id: "quay",
      time_zone: "Lisbon",
      currency: "EUR",
    }))
      await page.locator(`input[name=${name}]`).fill(typed);
    await press("Add hotel");
    await page.locator("[name=time_zone][aria-invalid]:focus").waitFor();
    await expectAccessible(page, "form-refused");
    await page.getByLabel("Time zone").fill("Europe/Lisbon");
    await press("Add hotel");

    await page.getByLabel("Front desk, per booking").fill("300,50");
    await press("Save limits");
    await page.getByText("can never be reached").waitFor();
    await press("Remove hotel");
    await expectAccessible(page, "form-confirmation");
    await press("No, go back");
    expect(JSON.stringify(await cliJson(`property list --group ${group}`))).toContain("300.50");
    await press("Remove hotel");
    await press("Yes, go ahead");
    await page.getByText("Removed Quay").waitFor();
    await cliJson(`property add quay --group ${group} --name Quay --time-zone UTC --currency EUR`);
    expect(await cliJson(`property remove quay --group ${group}`)).toEqual({ id: "quay", name: "Quay" });

    await cliJson(`group webhook ${group} --set http://${chat.host}/secret --format slack`);
    await page.goto(`/console/${group}/admin/settings`);
    await press("Send a test");
    await page.getByText("Last delivery: just now").waitFor();
    await expectAccessible(page, "webhook-tested");
    expect(await cliJson(`group webhook ${group} --test`)).toHaveProperty("delivered_at");
    expect(chat.posts).toHaveLength(2);
  },
);

browserTest(
  "no click goes through a confirmation to the page behind it, nor one that closes it",
  async () => {
    const [group, page] = [await newGroup(), await newPage()];
    await joinByPasskey(page, group, { email: "ines@example.com", role: "admin" });
    await page.goto(`/console/${group}/admin/hotels/beach`);
    await page.setViewportSize({ width: 1280, height: 3000 });
    const save = await pointOn(page.getByRole("button", { name: "Save limits" }));
    await page.getByRole("button", { name: "Remove hotel" }).click();
    const yes = await pointOn(page.getByRole("button", { name: "Yes, go ahead" }));
    expect(await pressedAt(page, yes)).toEqual({ atFirst: undefined, later: "Yes, go ahead" });
    expect(await pressedAt(page, save)).toEqual({ atFirst: undefined, later: undefined });

    const onClosing = await page.evaluate(({ x, y }) => {
      document.querySelector(":popover-open").hidePopover();
      return document.elementFromPoint(x, y).closest("button")?.textContent;
    }, save);
    expect(onClosing).toBeUndefined();
    expect((await pressedAt(page, save)).later).toBe("Save limits");
  },
);
