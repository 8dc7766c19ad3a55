import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { race } from "../../support/worker/assistant.ts";
import { atConsole } from "../../support/worker/console.ts";
import { newGroup } from "../../support/worker/group.ts";
import { BASE_URL, send, tryAdmin } from "../../support/worker/http.ts";
import { fakeAddresses } from "../../support/worker/outbox.ts";

async function hooked(format) {
  const group = await newGroup({ bookings: [{ booking_id: "B-1" }] });
  const chat = await fakeAddresses().webhook(group, format);
  const desk = await group.as("front_desk");
  const credit = (amount) =>
    desk.call("issue_credit_request", { booking_id: "B-1", amount, reason: "Noise" });
  return { group, chat, credit, bodies: () => chat.bodies };
}

test.each(["slack", "teams"])(
  "%s hears once of each waiting request, and nothing of the guest",
  async (format) => {
    const { group, credit, bodies } = await hooked(format);
    await credit(10);
    const [first] = await race(4, () => credit(75));
    const last = await credit(80);
    await vi.waitFor(() => expect(bodies().at(-1)).toContain(last.approval_url), 10_000);
    expect(bodies()).toHaveLength(2);
    const [body] = bodies();
    expect(body).toContain("Credit waiting for a decision at Beach Hotel");
    expect(body).toContain(`${BASE_URL}/console/${group.id}/requests/${first.request_id}`);
    expect(body).toContain(format === "teams" ? "AdaptiveCard" : "plain_text");
    expect(body.replace(first.request_id, "")).not.toMatch(/Okafor|ada@|B-1|Noise|75\.00/);
  },
);

test("a webhook that fails does not fail the call, and its address is not logged", async () => {
  const logged = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const { chat, credit } = await hooked("slack");
  chat.answer = () => Promise.reject(new Error(`Cannot load ${chat.url}`));
  expect((await credit(75)).state).toBe("waiting");
  await vi.waitFor(() => expect(JSON.stringify(logged.mock.calls)).toContain("delivery_failed"), 10_000);
  expect(JSON.stringify(logged.mock.calls)).not.toContain("secret-path");
});

test("the address is checked, never shown again, and can be removed", async () => {
  const { group } = await hooked("teams");
  const path = `/groups/${group.id}/webhook`;
  for (const url of ["chat", "http://chat.example/x", "https://a:b@chat.example/x", "https://192.0.2.1/x"]) {
    expect((await tryAdmin("PUT", path, { url, format: "slack" })).body.error.code, url).toBe("invalid");
  }
  const init = {
    method: "PUT",
    headers: { Authorization: `Bearer ${env.OPERATOR_KEY}` },
    body: JSON.stringify({ url: "https://localhost/x", format: "slack" }),
  };
  const deployed = await send(`/admin/v1${path}`, init, { ...env, DEPLOYMENT: "real" });
  expect(await deployed.text()).toContain("use a public host name");
  expect(await group.api("GET", "/webhook")).toEqual({ webhook: { host: "chat.example", format: "teams" } });
  expect(JSON.stringify(await group.records())).not.toContain("secret-path");
  await group.api("DELETE", "/webhook");
  expect(await group.api("GET", "/webhook")).toEqual({ webhook: null });
});

test("a test is tried once and gives its cause, and the settings show the last delivery", async () => {
  const { group, chat, credit } = await hooked("slack");
  const admin = await atConsole(group, "admin");
  const settings = async () => (await admin.get("admin/settings")).text;
  chat.answer = () => new Response("", { status: 500 });
  await expect(group.api("POST", "/webhook/test")).rejects.toThrow(/503.*answered HTTP 500/);
  expect(await group.api("GET", "/deliveries")).toEqual({ deliveries: [] });
  expect(await settings()).toContain(
    "No delivery yet. A test failed just now. The address answered HTTP 500.",
  );

  chat.answer = () => new Response("ok");
  await credit(75);
  await vi.waitFor(async () => expect(await settings()).toContain("Last delivery: just now"), 10_000);
  expect(await settings()).not.toContain("A test failed");
  expect((await admin.post("admin/settings/webhook/test")).text).toContain("took the test message");
  expect(chat.bodies).toHaveLength(3);

  await group.api("PUT", "/webhook", { url: chat.url, format: "teams" });
  expect(await settings()).toContain("No delivery yet");
  await chat.remove();
  await expect(group.api("POST", "/webhook/test")).rejects.toThrow(/409.*no webhook/);
});
