// @module-tag slow
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliJson, newGroup, scratchFolder, server } from "../../support/e2e/server.ts";

const HEADER = "booking_id,guest_name,check_in,check_out";

function fileOf(text) {
  const path = join(scratchFolder(), "bookings.csv");
  writeFileSync(path, text);
  return path;
}

test("a file of several chunks is checked whole, imported, exported and read back unchanged", async () => {
  const group = await newGroup();
  const rows = Array.from({ length: 2100 }, (_, n) => `B${n},=Guest ${n},14/03/2026,17/03/2026`);
  const file = fileOf([HEADER, ...rows, rows[0]].join("\n"));
  const command = `import bookings --group ${group} --date-order dmy`;
  const rejected = [{ row: 2102, reason: "duplicate: row 2 has the same id" }];

  const stopped = await server.cli([...command.split(" "), file]);
  expect(stopped.exitCode).toBe(1);
  expect(stopped.stdout).toContain("Row 2102 rejected: duplicate");
  expect(await cliJson(command, file, "--skip-invalid")).toMatchObject({ created: 2100, rejected });

  const { bookings } = await cliJson(`export bookings --group ${group}`);
  expect(bookings).toHaveLength(2100);
  expect(bookings[0]).toMatchObject({ booking_id: "B0", guest_name: "=Guest 0", check_in: "2026-03-14" });
  const { stdout } = await server.cli(["export", "bookings", "--group", group]);
  expect(stdout).toContain("\nB0,'=Guest 0,");
  expect(await cliJson(command, fileOf(stdout))).toMatchObject({ created: 0, updated: 0, unchanged: 2100 });
});

test("a file over a limit is refused with the limit named", async () => {
  const huge = fileOf(HEADER);
  truncateSync(huge, 200 * 1024 * 1024 + 1);
  const long = fileOf(`${HEADER}\n${",,,\n".repeat(1_000_001)}`);
  for (const [file, limit] of [
    [huge, "200 MB"],
    [long, "1,000,000 rows"],
  ]) {
    const { exitCode, stdout } = await server.cli(["import", "bookings", file, "--group", "any", "--json"]);
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout).error).toEqual({ code: "invalid", message: expect.stringContaining(limit) });
  }
});

test("--template prints the columns, and anything else needs a file", async () => {
  const { stdout } = await server.cli(["import", "properties", "--template"]);
  expect(stdout).toBe("property,name,time_zone,currency,rooms,city,address,phone,email,booking_url\n");
  expect((await server.cli(["import", "properties", "--group", "any"])).exitCode).toBe(2);
});

test("rows with one cause take one line, and flags are needed only the first time", async () => {
  const group = await newGroup();
  const rows = Array.from({ length: 60 }, (_, n) => `B${n},Ada,2026-03-14,2026-03-17,Da`);
  const file = fileOf(["Kenn,guest_name,check_in,check_out,status", ...rows].join("\n"));
  const run = async (...flags) =>
    (await server.cli(["import", "bookings", file, "--group", group, ...flags])).stdout;
  const map = ["--map", "Kenn=booking_id"];

  expect(await run(...map)).toMatch(
    /^Rows 2–61 \(60\) rejected: status: unknown value "Da".* --value .*\n0 created/,
  );
  expect(await run(...map, "--value", "status:Da=in_house", "--set", "room_type=Twin")).toContain(
    "60 created",
  );
  expect(await run()).toMatch(/Remembered choices used: .*room_type is always "Twin".*60 unchanged/s);
  expect((await server.cli(["import", "bookings", file, "--group", group, "--set", "room"])).exitCode).toBe(
    2,
  );
});

test("a complete file names what it lacks, and an import is undone by the id that it printed", async () => {
  const group = await newGroup();
  const stays = ["B1", "B2"].map((id) => `${id},Ada Okafor,2026-03-14,2026-03-17`);
  const command = `import bookings --group ${group}`;
  const { import_id } = await cliJson(command, fileOf([HEADER, ...stays].join("\n")));
  const preview = await server.cli([
    ...command.split(" "),
    fileOf(`${HEADER}\n${stays[0]}`),
    "--complete",
    "--dry-run",
  ]);
  expect(preview.stdout).toMatch(/^Hotel: .*lack 1 of the bookings.*B2/s);

  const undo = `import undo ${import_id} --group ${group}`;
  expect(await cliJson(undo, "--dry-run")).toMatchObject({ state: "finished" });
  expect(await cliJson(undo)).toMatchObject({ state: "undone", created: 2 });
  expect((await cliJson(`export bookings --group ${group}`)).bookings).toEqual([]);
});
