import { expect, test } from "vitest";
import { readBackup, sealEntry, writeBackup } from "../../../src/cli/backup/format.ts";
import { BackupKeys } from "../../../src/cli/backup/keys.ts";
import { chainRecord, EMPTY_CHAIN } from "../../../src/engine/audit/record.ts";

const PASSPHRASE = "correct horse battery staple";
const keys = new BackupKeys(PASSPHRASE);
const record = chainRecord({ hotel_group_id: "acme", tool: "group.create" }, EMPTY_CHAIN, "2026-03-14");
const group = { table: "hotel_groups", row: { hotel_group_id: "acme", hash_key: "the-hashing-key" } };
const booking = { table: "bookings", row: { hotel_group_id: "acme", total_minor: 90000 } };

async function fileWith(row = record) {
  const lines = [];
  const manifest = { id: "BAK-1", group: "acme", demo: false, schema: "0000", head: record, columns: {} };
  const entries = [sealEntry(keys, group, ["hash_key"]), booking, { table: "audit_log", row }];
  await writeBackup(keys, manifest, entries, async (line) => lines.push(line));
  return lines.join("\n");
}

const file = await fileWith();
const read = (text, passphrase = PASSPHRASE, take) => readBackup(() => text.split("\n"), passphrase, take);

test("secrets come back only with the passphrase, whatever the line ends", async () => {
  const entries = [];
  await read(file.replaceAll("\n", "\r\n"), PASSPHRASE, (entry) => entries.push(entry));
  expect(entries).toEqual([group, booking, { table: "audit_log", row: record }]);
  expect(file).not.toContain("the-hashing-key");
  await expect(read(file, "another passphrase")).rejects.toThrow("not this backup's passphrase");
});

test.for([
  ["is empty", "", "empty"],
  ["is something else", "booking_id,total", "not a backup"],
  ["is of a later format", file.replace('"version":1', '"version":2'), "Upgrade"],
  ["lacks its last line", file.slice(0, file.lastIndexOf("\n")), "cut short"],
  ["ends within a line", file.slice(0, file.indexOf("90000")), "damaged at line 3"],
  ["has an edited amount", file.replace("90000", "10000"), "signature"],
  ["has an edited header", file.replace('"group":"acme"', '"group":"other"'), "signature"],
  ["has edited counts", file.replace('"bookings":1', '"bookings":2'), "signature"],
  ["has a line added", `${file}\n${JSON.stringify(booking)}`, "after its end"],
  ["is signed over a broken chain", await fileWith({ ...record, tool: "other" }), "record 1 was changed"],
])("a file that %s is refused", { tags: ["slow"] }, async ([, text, message]) => {
  await expect(read(text)).rejects.toThrow(message);
});
