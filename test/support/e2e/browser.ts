import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { test as baseTest, expect, onTestFinished } from "vitest";
import { server } from "./server.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const ELSEWHERE = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];
const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = [process.env.CHROME_PATH ?? "", ...onPath, ...ELSEWHERE].find((path) =>
  existsSync(path),
);

if (executablePath === undefined) {
  const missing = "No Chrome or Chromium was found. Install one, or set CHROME_PATH.";
  if (process.env.CI === "true") throw new Error(missing);
  process.stderr.write(`\nBROWSER TESTS SKIPPED: ${missing}\n\n`);
}

/** A test that needs the browser. */
export const browserTest = baseTest.skipIf(executablePath === undefined);

/** Passkeys work on localhost and not on 127.0.0.1. */
export const SITE = server.url.replace("127.0.0.1", "localhost");

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 740 };

/** Shared by the files of one worker, and ended with it by Playwright. */
let browser = null;

/** A page with cookies of its own, closed when the test ends. */
export async function newPage() {
  browser ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const context = await (await browser).newContext({ baseURL: SITE, viewport: DESKTOP });
  context.setDefaultTimeout(20_000);
  onTestFinished(() => context.close());
  return context.newPage();
}

/** Passes axe, and fits a phone without sideways scrolling. With SCREENSHOTS=DIR it saves both sizes there. */
export async function expectAccessible(page, name) {
  // A click returns once the next page has begun, which may be before its stylesheet has come.
  await page.waitForLoadState();
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes.map(({ target }) => target)}`)).toEqual(
    [],
  );
  await screenshot(page, name);
  await page.setViewportSize(PHONE);
  await screenshot(page, `${name}-phone`);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width, `${name} on a phone`).toBeLessThanOrEqual(PHONE.width);
  await page.setViewportSize(DESKTOP);
}

/** A point on a control, once a click could reach it. */
export async function pointOn(control) {
  await control.click({ trial: true });
  const { x, y, height } = await control.boundingBox();
  return { x: x + 20, y: y + height / 2 };
}

/** What a click at a point presses in the page's first moment, when a double click's second half lands, and later. */
export async function pressedAt(page, point) {
  await page.waitForLoadState();
  return page.evaluate(({ x, y }) => {
    const pressed = () => document.elementFromPoint(x, y).closest("a, button")?.textContent;
    // Hiding the page ends its animations, so showing it starts them again.
    document.body.hidden = true;
    document.getAnimations();
    document.body.hidden = false;
    const atFirst = pressed();
    for (const animation of document.getAnimations()) animation.finish();
    return { atFirst, later: pressed() };
  }, point);
}

async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}
