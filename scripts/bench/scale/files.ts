// The files that the scale measures import.
import { createReadStream, createWriteStream, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { parse } from "csv-parse";
import { stringify } from "csv-stringify";
import { stringify as stringifyAll } from "csv-stringify/sync";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { HOTEL, STAY } from "../sample.ts";

export type Row = Readonly<Record<string, string>>;

/** Bookings under this project's own column names, and the file of their hotels. */
export interface Source {
  readonly properties: string;
  /** Real files hold some rows that are rightly rejected. */
  readonly isReal: boolean;
  /** The first `count` rows. */
  rows(count: number): AsyncIterable<Row>;
}

const FIRST_ARRIVAL = Date.UTC(2024, 0, 1);
const ARRIVAL_DAYS = 800;
const GIVEN_NAMES = ["Ada", "Ben", "Chloé", "Dev", "Emi", "Femi", "Greta"];

let folder: string | undefined;

export function scratchFile(name: string): string {
  if (folder === undefined) {
    const made = mkdtempSync(join(tmpdir(), "hotel-tools-scale-"));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
    folder = made;
  }
  return join(folder, name);
}

export function syntheticSource(): Source {
  const properties = scratchFile("properties.csv");
  const { id: property, ...hotel } = HOTEL;
  writeFileSync(properties, stringifyAll([{ property, ...hotel }], { header: true }));
  return {
    properties,
    isReal: false,
    async *rows(count) {
      for (let number = 0; number < count; number++) yield syntheticRow(number);
    },
  };
}

/** Past its end the file is read again, with new ids and emails. */
export function realSource(bookings: string, properties: string): Source {
  return {
    properties,
    isReal: true,
    async *rows(count) {
      for (let lap = 0, given = 0; given < count; lap++) {
        const parser = parse({ columns: true, bom: true, to: count - given });
        createReadStream(bookings)
          .on("error", (error) => parser.destroy(error))
          .pipe(parser);
        for await (const row of parser) {
          given += 1;
          yield lap === 0 ? row : repeated(row, lap);
        }
        if (given === 0) throw new Error(`${bookings} holds no bookings.`);
      }
    },
  };
}

export async function writeBookings(source: Source, count: number): Promise<string> {
  const file = scratchFile("bookings.csv");
  await pipeline(source.rows(count), stringify({ header: true }), createWriteStream(file));
  return file;
}

function syntheticRow(number: number): Row {
  const arrival = FIRST_ARRIVAL + (number % ARRIVAL_DAYS) * DAY_MS;
  const dateAfter = (days: number): string => new Date(arrival + days * DAY_MS).toISOString().slice(0, 10);
  const serial = String(number).padStart(7, "0");
  return {
    ...STAY,
    booking_id: `HB-${serial}`,
    guest_name: `${GIVEN_NAMES[number % GIVEN_NAMES.length]} Family${serial}`,
    guest_email: `guest-${serial}@example.com`,
    check_in: dateAfter(0),
    check_out: dateAfter(3),
  };
}

function repeated(row: Row, lap: number): Row {
  const { booking_id: id, guest_email: email } = row;
  return { ...row, booking_id: `${id}-${lap}`, ...(email && { guest_email: `${lap}.${email}` }) };
}
