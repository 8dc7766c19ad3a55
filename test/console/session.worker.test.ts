import { expect, test } from "vitest";
import { advanceClock } from "../support/worker/clock.ts";
import { atConsole, newBrowser } from "../support/worker/console.ts";
import { newGroup } from "../support/worker/group.ts";
import { send } from "../support/worker/http.ts";

const ANY_PAGE = "no-such-page";

test("a sign-in opens its own group's console and no other", async () => {
  const [home, other] = [await newGroup(), await newGroup()];
  const manager = await atConsole(home, "manager", { name: "Mo <b>Bold</b>" });
  expect((await manager.get(ANY_PAGE)).html).toContain("Mo &lt;b&gt;Bold&lt;/b&gt;");
  expect((await manager.get(`/console/${other.id}/${ANY_PAGE}`)).path).toMatch(/^\/sign-in\?/);
  expect((await newBrowser().get("/console")).path).toMatch(/^\/sign-in\?/);
});

test("a sign-in ends when the person signs out, and after twelve hours", async () => {
  const group = await newGroup();
  const [leaver, sleeper] = [await atConsole(group, "manager"), await atConsole(group, "finance")];
  await leaver.post("sign-out");
  expect((await leaver.get(ANY_PAGE)).path).toMatch(/^\/sign-in\?/);
  expect((await group.records()).map(({ tool }) => tool)).toEqual(
    expect.arrayContaining(["sign_in", "sign_out"]),
  );

  expect((await sleeper.get(ANY_PAGE)).text).toContain(sleeper.email);
  advanceClock(12 * 60 * 60 * 1000);
  expect((await sleeper.get(ANY_PAGE)).path).toMatch(/^\/sign-in\?/);
});

test("a form posted from elsewhere does nothing", async () => {
  const manager = await atConsole(await newGroup(), "manager");
  for (const Origin of ["https://elsewhere.example", "http://localhost:9999", "null", ""]) {
    expect((await manager.post("sign-out", {}, { Origin })).status).toBe(403);
  }
  expect((await manager.get(ANY_PAGE)).text).toContain(manager.email);
});

test("a person with two roles chooses one, and cannot choose a third", async () => {
  const group = await newGroup();
  const person = await atConsole(group, "manager");
  await group.api("POST", "/people", { email: person.email, role: "finance" });
  expect((await person.get(ANY_PAGE)).text).toContain("Work as finance");
  await person.post("role", { role: "finance" });
  expect((await person.get(ANY_PAGE)).text).toContain("Work as manager");
  await person.post("role", { role: "admin" });
  expect((await person.get(ANY_PAGE)).text).not.toContain("Admin");
});

test("a guest cannot sign in to the console", async () => {
  await expect(atConsole(await newGroup(), "guest")).rejects.toThrow("no staff access");
});

test("pages cannot be framed or cached, and their stylesheet and scripts are served", async () => {
  const { headers } = await newBrowser().get("/");
  expect(headers.get("Content-Security-Policy")).toContain("frame-ancestors 'none'");
  expect(headers.get("Cache-Control")).toBe("no-store");
  expect(await (await send("/static/console.css")).text()).toContain(".sidebar");
  expect(await (await send("/static/copy.js")).text()).toContain("clipboard");
  expect((await send("/static/constructor")).status).toBe(404);
});
