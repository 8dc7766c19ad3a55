import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { isSigned } from "../../../src/engine/audit/checkpoint.ts";
import { commitStep } from "../../../src/engine/jobs/job.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { backUp, lose, restore } from "../../support/worker/backup.ts";
import { advanceClock, setClock } from "../../support/worker/clock.ts";
import { atConsole } from "../../support/worker/console.ts";
import { behindTheTriggers } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { alarmOf, fakeAddresses, ringIfDue, ringUntil } from "../../support/worker/outbox.ts";
import { overrideSettings } from "../../support/worker/settings.ts";

/** Read directly, since an export would add a record. */
async function logOf({ id }) {
  const select = env.DB.prepare("SELECT seq, tool FROM audit_log WHERE hotel_group_id = ? ORDER BY seq");
  return (await select.bind(id).all()).results;
}

async function streaming(settings) {
  setClock("2031-06-02T10:00:00Z");
  await overrideSettings({ AUDIT_SIGNING_KEY: "a".repeat(64) });
  const [group, addresses] = [await newGroup(), fakeAddresses()];
  const service = await addresses.logService(group, settings);
  const taken = [];
  const mend = () => {
    service.answer = (body, headers) => {
      taken.push({ ...JSON.parse(body), headers });
      return new Response("ok");
    };
  };
  mend();
  const state = async () => (await group.api("GET", "/audit-stream")).stream;
  /** Lets time pass, and whatever that makes due happen. */
  async function pass(milliseconds) {
    advanceClock(milliseconds);
    for (let quiet = 0; quiet < 8; quiet = (await ringIfDue(group)) ? 0 : quiet + 1) await scheduler.wait(15);
  }
  const seqs = () => taken.flatMap(({ records }) => records.map(({ seq }) => seq));
  const until = (check) => ringUntil(group, check);
  const caughtUp = async () => {
    const { seq } = (await logOf(group)).findLast(({ tool }) => tool !== "audit.stream");
    await until(() => expect(seqs()).toContain(seq));
    await pass(0);
  };
  return { group, addresses, service, taken, mend, state, pass, seqs, until, caughtUp };
}

const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

async function addRecords({ id }, count) {
  const services = servicesOf(env);
  const [group, step] = [await services.directory.group(id), { facts: { detail: "done" }, changes: [] }];
  await Promise.all(upTo(count).map(() => commitStep(services, group, "filler", step)));
}

test("the log arrives signed and in order, and the stream's own records cause no batch", async () => {
  const { group, taken, pass, seqs, caughtUp } = await streaming({ authorization: "Bearer abc" });
  await caughtUp();
  const { length } = await logOf(group);
  for (let minute = 0; minute < 3; minute++) await pass(MINUTE_MS);
  expect(await logOf(group)).toHaveLength(length);
  expect(taken).toHaveLength(1);

  await addRecords(group, 1);
  advanceClock(MINUTE_MS);
  await caughtUp();
  await pass(MINUTE_MS);
  expect(taken).toHaveLength(2);
  expect(seqs()).toEqual(upTo(length + 2));
  for (const { records, checkpoint, headers } of taken) {
    expect(isSigned(checkpoint)).toBe(true);
    expect(checkpoint).toMatchObject({ hotel_group_id: group.id, head_hash: records.at(-1).hash });
    expect(headers.Authorization).toBe("Bearer abc");
  }

  await group.api("DELETE", "/audit-stream");
  await pass(HOUR_MS);
  expect(taken).toHaveLength(2);
  // The last run's lease rings once more.
  await pass(MINUTE_MS);
  expect(await alarmOf(group)).toBeNull();
});

test("it says why it fails, outlasts the outbox's day, and then catches up", { tags: ["slow"] }, async () => {
  const { group, addresses, service, taken, mend, state, pass, seqs, until, caughtUp } = await streaming();
  const chat = await addresses.webhook(group);
  await caughtUp();
  const position = seqs().length;
  service.answer = () => new Response(null, { status: 404 });
  await addRecords(group, 1100);
  await pass(MINUTE_MS);
  const failing = { position, failure: "The address answered HTTP 404." };
  await until(async () => expect(await state()).toMatchObject(failing));
  const { length } = await logOf(group);
  for (let hour = 0; hour < 3; hour++) await pass(HOUR_MS);
  expect(await logOf(group)).toHaveLength(length);

  await pass(40 * DAY_MS);
  await until(() => expect(chat.bodies.join()).toContain("has delivered nothing for a day"));
  expect(await state()).toMatchObject(failing);
  mend();
  advanceClock(HOUR_MS);
  await caughtUp();
  expect(seqs()).toEqual(upTo(seqs().length));
  expect(taken.slice(1, 3).map(({ records }) => records.length)).toEqual([500, 500]);
  expect(await state()).toMatchObject({ position: seqs().length, failure: null });
});

test("an edited record is not signed, and can be passed over", async () => {
  const { group, service, state, seqs, until, caughtUp } = await streaming();
  const edit = "UPDATE audit_log SET detail = 'edited' WHERE hotel_group_id = ? AND seq = 2";
  await behindTheTriggers(edit, group.id);
  await until(async () => expect((await state()).failure).toContain("record 2 was changed"));
  expect(service.bodies).toEqual([]);
  await group.api("PUT", "/audit-stream", { url: service.url, after: 2 });
  await caughtUp();
  expect(seqs()[0]).toBe(3);
});

test("a batch under way cannot move a position that was set meanwhile", async () => {
  const { group, service, mend, seqs, until, caughtUp } = await streaming();
  let isHeld = true;
  service.answer = async () => {
    while (isHeld) await scheduler.wait(5);
    return new Response("ok");
  };
  await until(() => expect(service.bodies).toHaveLength(1));
  await group.api("PUT", "/audit-stream", { url: service.url, after: 1 });
  mend();
  isHeld = false;
  await caughtUp();
  expect(seqs()[0]).toBe(2);
});

test("a restored group streams on, and its backup shows no secret", { tags: ["slow"] }, async () => {
  const { group, taken, seqs, caughtUp } = await streaming({ authorization: "Bearer abc" });
  await caughtUp();
  const lines = await backUp(group);
  expect(lines.join()).not.toMatch(/secret-path|Bearer abc/);
  await lose(group);
  await restore(lines);
  await caughtUp();
  expect(seqs()).toEqual(upTo(seqs().length));
  expect(taken.at(-1).headers.Authorization).toBe("Bearer abc");
});

test("bad settings are refused with their cause", async () => {
  const { group, service } = await streaming();
  const set = (more) => group.api("PUT", "/audit-stream", { url: service.url, ...more });
  await expect(set({ url: "logs" })).rejects.toThrow(/give the whole address/);
  await expect(set({ after: 999 })).rejects.toThrow(/no such record/);
  await expect(set({ authorization: "a\nb" })).rejects.toThrow(/authorization.*one line/);
  await overrideSettings({ AUDIT_SIGNING_KEY: undefined });
  await expect(set()).rejects.toThrow(/no signing key/);
});

test("an admin sets it, sees why it fails and stops it in the console, and a manager cannot", async () => {
  const { group, service, state, until } = await streaming();
  const [admin, manager] = [await atConsole(group, "admin"), await atConsole(group, "manager")];
  service.answer = () => new Response(null, { status: 401 });
  const form = { form: "audit-stream", url: service.url, authorization: "Bearer abc", after: "1" };
  expect((await admin.post("admin/settings/audit-stream", form)).text).toContain("now go to chat.example");
  await until(async () => expect((await state()).failure).not.toBeNull());
  const page = await admin.get("admin/settings");
  expect(page.text).toMatch(/Failing.*answered HTTP 401.*The next is record 2,/);
  expect(page.html).not.toMatch(/secret-path|Bearer abc/);
  expect((await manager.post("admin/settings/audit-stream/remove")).status).toBe(403);
  await admin.post("admin/settings/audit-stream/remove");
  expect(await state()).toBeNull();
});
