// @module-tag slow
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const FILES = new URL("../../../src/cli/backup/files.ts", import.meta.url).href;
/** A backup's use of its files, which waits halfway until its stdin ends. */
const BACKUP = `
  import { text } from "node:stream/consumers";
  import { fileSpool, openDestination } from ${JSON.stringify(FILES)};
  const [destination, spool] = [await openDestination(process.argv[1]), fileSpool()];
  await spool.clear();
  await spool.add(["ada@example.com"]);
  console.log("halfway");
  await text(process.stdin);
  for await (const line of spool.lines()) await destination.writeLine(line);
  await destination.finish();`;

function machine() {
  const [out, temp] = ["out", "temp"].map((name) => mkdtempSync(join(tmpdir(), `hotel-tools-${name}-`)));
  onTestFinished(() => {
    for (const folder of [out, temp]) rmSync(folder, { recursive: true });
  });
  async function start(name) {
    const child = spawn(process.execPath, ["--input-type=module", "-e", BACKUP, join(out, name)], {
      env: { ...process.env, TMPDIR: temp, TEMP: temp },
      stdio: ["pipe", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const exit = once(child, "exit");
    await once(child.stdout, "data");
    return {
      kill: (signal) => child.kill(signal) && exit,
      finish: async () => expect(await (child.stdin.end() && exit)).toEqual([0, null]),
    };
  }
  return { out, temp, start, files: () => [...readdirSync(out), ...readdirSync(temp)].sort() };
}

test("the next backup removes what a killed one left, and nothing of one that still runs", async () => {
  const { start, files } = machine();
  const running = await start("running.jsonl");
  const ofRunning = files();
  await (await start("monday.jsonl")).kill("SIGKILL");
  expect(files().length).toBeGreaterThan(ofRunning.length);

  await (await start("tuesday.jsonl")).finish();
  expect(files()).toEqual([...ofRunning, "tuesday.jsonl"].sort());
  await running.finish();
  expect(files()).toEqual(["running.jsonl", "tuesday.jsonl"]);
});

test("a backup that is interrupted leaves nothing", async () => {
  const { start, files } = machine();
  await (await start("monday.jsonl")).kill("SIGINT");
  expect(files()).toEqual([]);
});

test("an earlier release's leftovers go once they are a day old, and other files stay", async () => {
  const { out, temp, start, files } = machine();
  const id = crypto.randomUUID();
  const [fresh, foreign] = [`b.jsonl.${crypto.randomUUID()}.partial`, `film.${id}.partial`];
  const old = [`b.jsonl.${id}.partial`, foreign].map((name) => join(out, name));
  for (const path of [...old, join(temp, `hotel-tools-backup-${id}`)]) {
    writeFileSync(path, "ada@example.com");
    utimesSync(path, 0, 0);
  }
  writeFileSync(join(out, fresh), "");
  await (await start("b.jsonl")).finish();
  expect(files()).toEqual(["b.jsonl", fresh, foreign]);
});
