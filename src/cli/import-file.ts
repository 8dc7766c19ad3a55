import { constants, createReadStream } from "node:fs";
import { access, stat } from "node:fs/promises";
import { allOf } from "../engine/feature.ts";
import { CLI_LIMITS } from "../engine/importing/files/file.ts";
import { openFile } from "../engine/importing/files/open.ts";
import type { Kind } from "../engine/importing/kind.ts";
import type { SavedMapping } from "../engine/importing/remembered.ts";
import {
  type ImportServer,
  runTrackedImport,
  type TrackedOptions,
  type TrackedReport,
} from "../engine/importing/tracked.ts";
import type { PropertySummary } from "../features/hotels/summaries.ts";
import { FEATURES } from "../features.ts";
import { MAX_IMPORT_BYTES } from "../kernel/limits.ts";
import { type AdminApi, groupPath } from "./api.ts";
import { Failure, messageOf, unreadable } from "./failure.ts";
import type { InGroup } from "./options.ts";
import { type ProgressBar, progressBar } from "./progress-bar.ts";

type HotelList = {
  readonly properties: readonly (Pick<PropertySummary, "id" | "currency" | "time_zone"> & {
    readonly name?: string;
  })[];
};

export async function importFile(
  kind: Kind,
  path: string,
  options: TrackedOptions & InGroup & { readonly encoding?: string | undefined },
  api: AdminApi,
): Promise<TrackedReport> {
  await requireImportable(path);
  const file = await openFile(() => createReadStream(path), CLI_LIMITS, options.encoding);
  const bar = progressBar(file.estimatedRows ?? 0);
  const destination = await serverDestination(kind, options.group, api, bar);
  return runTrackedImport(kind, file, options, destination).finally(bar.clear);
}

async function requireImportable(path: string): Promise<void> {
  const [file] = await Promise.all([stat(path), access(path, constants.R_OK)]).catch((error) => {
    throw unreadable(path, error);
  });
  // A pipe cannot be read twice: once to check it and once to write it.
  if (!file.isFile()) throw new Failure("invalid", `Cannot read ${path}: it is not an ordinary file.`);
  if (file.size > MAX_IMPORT_BYTES) {
    throw new Failure(
      "invalid",
      `${path} is over the limit of ${MAX_IMPORT_BYTES / 1024 / 1024} MB. Split it.`,
    );
  }
}

async function serverDestination(
  kind: Kind,
  group: string,
  api: AdminApi,
  bar: ProgressBar,
): Promise<ImportServer> {
  const { properties } = await api.request<HotelList>("GET", groupPath(group, "properties"));
  const path = groupPath(group, "imports", kind.name);
  const { mappings } = await api.request<{ mappings: SavedMapping[] }>("GET", `${path}/mappings`);
  return {
    kinds: allOf(FEATURES, "importKinds"),
    mappings: {
      saved: mappings,
      save: (mapping) => api.request<{ saved: boolean }>("POST", `${path}/mappings`, mapping).catch(cutOff),
    },
    hotels: new Map(
      properties.map(({ id, name, currency, time_zone }) => [id, { name, currency, timeZone: time_zone }]),
    ),
    async call(part, input) {
      const sent = api.requestPatiently<never>("POST", `${path}/${part}`, input);
      const reply = await (input.import_id ? sent.catch(cutOff) : sent);
      if (Array.isArray(input.rows)) bar.advance(input.dry_run ? "Checked" : "Imported", input.rows.length);
      return reply;
    },
  };
}

function cutOff(error: unknown): never {
  const code = error instanceof Failure ? error.code : "unavailable";
  throw new Failure(
    code,
    `${messageOf(error)} The import may be partly written. Run it again to complete it.`,
  );
}
