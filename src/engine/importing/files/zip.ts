// SheetJS believes the sizes a zip declares and unpacks without a bound, so it is only given what was unpacked here.
import { inflateRawSync } from "node:zlib";
import { invalid, type Refusal } from "../../../kernel/refusal.ts";
import { type FileLimits, tooLarge } from "./file.ts";

const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");
const ZIP64_END_OF_DIRECTORY = Buffer.from("PK\x06\x06", "latin1");
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;
const STORED = 0;
const MAX_ENTRIES = 2000;

/** Real sheets pack to between a fifth and a thirtieth. */
const MAX_RATIO = 200;

export interface ZipEntry {
  readonly name: string;
  readonly isStored: boolean;
  readonly packed: Buffer;
}

export function passwordProtected(): Refusal {
  return invalid`The file is protected by a password. Save a copy without one.`;
}

/** Throws a RangeError where the archive is cut off or damaged. */
export function entriesOf(zip: Buffer): ZipEntry[] {
  const entries: ZipEntry[] = [];
  let at = startOfDirectory(zip);
  while (zip.readUInt32LE(at) === DIRECTORY_ENTRY) {
    if (entries.length === MAX_ENTRIES) throw invalid`The file is over the limit of ${MAX_ENTRIES} parts.`;
    if (zip.readUInt16LE(at + 8) & 1) throw passwordProtected();
    const endOfName = at + 46 + zip.readUInt16LE(at + 28);
    const endOfExtras = endOfName + zip.readUInt16LE(at + 30);
    const { packedSize, header } = placeOf(zip.subarray(at), zip.subarray(endOfName, endOfExtras));
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    entries.push({
      name: zip.toString("utf8", at + 46, endOfName).replaceAll("\\", "/"),
      isStored: zip.readUInt16LE(at + 10) === STORED,
      packed: zip.subarray(start, start + packedSize),
    });
    at = endOfExtras + zip.readUInt16LE(at + 32);
  }
  return entries;
}

/** Stops at the limit, whatever sizes the archive declares. */
export function unpack(
  entries: readonly ZipEntry[],
  zipBytes: number,
  limits: FileLimits,
): Map<string, Buffer> {
  const allowed = Math.min(limits.unpackedBytes, zipBytes * MAX_RATIO);
  const parts = new Map<string, Buffer>();
  let room = allowed;
  for (const { name, isStored, packed } of entries) {
    const content = isStored ? packed : inflateWithin(packed, room);
    if (content === undefined || content.length > room) {
      throw allowed === limits.unpackedBytes
        ? tooLarge("unpacked workbook", allowed, limits)
        : invalid`The workbook is over the limit: it unpacks to more than ${MAX_RATIO} times its size. Save it as CSV.`;
    }
    room -= content.length;
    parts.set(name, content);
  }
  return parts;
}

function inflateWithin(packed: Buffer, room: number): Buffer | undefined {
  try {
    return inflateRawSync(packed, { maxOutputLength: room + 1 });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function startOfDirectory(zip: Buffer): number {
  const end = zip.lastIndexOf(END_OF_DIRECTORY);
  if (end < 0) throw new RangeError("The archive has no directory.");
  const start = zip.readUInt32LE(end + 16);
  return start === IN_ZIP64_FIELD ? zip.readUInt32LE(zip.lastIndexOf(ZIP64_END_OF_DIRECTORY) + 48) : start;
}

/** Some programs write Zip64 for files of any size. It moves these numbers to an extra field, in this order. */
function placeOf(entry: Buffer, extras: Buffer): { packedSize: number; header: number } {
  let moved = 0;
  const [, packedSize = 0, header = 0] = [24, 20, 42].map((offset) => {
    const value = entry.readUInt32LE(offset);
    if (value !== IN_ZIP64_FIELD) return value;
    let field = 0;
    while (extras.readUInt16LE(field) !== 1) field += 4 + extras.readUInt16LE(field + 2);
    return extras.readUInt32LE(field + 4 + 8 * moved++);
  });
  return { packedSize, header };
}
