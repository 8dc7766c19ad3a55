import { z } from "zod";
import { MAX_CALLS_PER_MINUTE } from "./limits.ts";
import { MAX_PAGE_SIZE } from "./paging.ts";

function wholeNumber(least: number, most: number): z.ZodType<number> {
  const message = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(message).int(message).min(least, message).max(most, message);
}

const rate = wholeNumber(1, MAX_CALLS_PER_MINUTE);

const origin = z
  .url({ protocol: /^https?$/, message: "must be an address such as https://tools.example.com", abort: true })
  .refine((url) => new URL(url).pathname === "/", "must have no path")
  .transform((url) => new URL(url).origin);

const originList = z
  .string()
  .transform((list) => list.split(",").map((entry) => entry.trim()))
  .pipe(z.array(origin));

const serviceUrl = z
  .url({
    protocol: /^https?$/,
    message: "must be an address such as https://shield.example.com",
    abort: true,
  })
  .regex(
    /^(https:\/\/|http:\/\/(localhost|127\.0\.0\.1|\[::1\])([:/]|$))[^?#@]*$/,
    "must use https, and have no query or user name",
  )
  .transform((url) => url.replace(/\/+$/, ""));

const apiKey = z.string().regex(/^[!-~]+$/, "must be printable ASCII with no spaces");

const hexKey = z.string().regex(/^[0-9a-f]{64}$/i, "must be 64 hex digits");

const pathList = z
  .string()
  .transform((list) => (list === "none" ? [] : list.split(",").map((entry) => entry.trim())))
  .pipe(z.array(z.string().regex(/^\/\S*$/, "must be paths that start with /, comma-separated, or none")));

/** Each needs a description in scripts/generate/settings.ts, which writes their reference. */
export const settingsSchema = z.object({
  DEPLOYMENT: z.enum(["real", "demo", "local"], "must be real, demo or local").default("real"),
  BASE_URL: origin.default("http://localhost:8787"),
  PUBLIC_URL: origin.optional(),
  ALLOWED_ORIGINS: originList.default([]),
  OFFER_CLIENT_METADATA: z.enum(["on", "off"], "must be on or off").default("on"),
  OPERATOR_KEY: z.string().min(32, "must have at least 32 characters").optional(),
  AUDIT_SIGNING_KEY: hexKey.optional(),
  AUDIT_ARCHIVE_AFTER_DAYS: wholeNumber(1, 36_500).default(90),
  AUDIT_ARCHIVE_ABOVE_MB: wholeNumber(0, 8000).default(5000),
  CREDENTIALS_KEY: hexKey.optional(),
  RATE_LIMIT_GUEST: rate.default(10),
  RATE_LIMIT_FRONT_DESK: rate.default(60),
  RATE_LIMIT_MANAGER: rate.default(60),
  RATE_LIMIT_FINANCE: rate.default(60),
  RATE_LIMIT_AUDITOR: rate.default(30),
  RATE_LIMIT_PUBLIC: rate.optional(),
  RATE_LIMIT_OAUTH: rate.default(60),
  DEMO_RESETS_PER_MINUTE: rate.default(3),
  FRONT_DESK_CREDIT_LIMIT: wholeNumber(0, 1_000_000).optional(),
  POLICY_TOP_K: wholeNumber(1, MAX_PAGE_SIZE).default(5),
  SHIELD_MODE: z.enum(["off", "monitor", "enforce"], "must be off, monitor or enforce").default("off"),
  SHIELD_BASE_URL: serviceUrl.optional(),
  SHIELD_API_KEY: apiKey.optional(),
  SHIELD_AGENT_KEY: z.string().default("hotel-tools-mcp"),
  SHIELD_TIMEOUT_MS: wholeNumber(1, 30_000).default(1000),
  SHIELD_PRE_CHECKS: pathList.default(["/v1/shield/tool/check"]),
  SHIELD_POST_CHECKS: pathList.default(["/v1/shield/tool/output"]),
  ANTHROPIC_API_KEY: apiKey.optional(),
  ANTHROPIC_WORKSPACE_ID: z
    .string()
    .regex(/^wrkspc_\w+$/, "must be an id that starts with wrkspc_")
    .optional(),
  COPILOT_MODE: z.enum(["demo", "live"], "must be demo or live").optional(),
  COPILOT_MODEL: z.string().default("claude-sonnet-5-6"),
  COPILOT_BASE_URL: serviceUrl.default("https://api.anthropic.com"),
  COPILOT_TIMEOUT_MS: wholeNumber(1, 600_000).default(90_000),
  COPILOT_MESSAGES_PER_SESSION: wholeNumber(1, 200).default(12),
  COPILOT_MESSAGES_PER_DAY: wholeNumber(0, 1_000_000).default(300),
});

export type Settings = Readonly<z.output<typeof settingsSchema>>;

export const SETTING_NAMES: readonly string[] = Object.keys(settingsSchema.shape);

export class BadSetting extends Error {}

/** Reads the Worker's variables. An empty one counts as unset; a bad one is named, never its value. */
export function readSettings(variables: object): Settings {
  const given = Object.entries(variables).filter(
    ([name, value]) => SETTING_NAMES.includes(name) && value !== "",
  );
  const parsed = settingsSchema.safeParse(Object.fromEntries(given));
  if (parsed.success) return consistent(parsed.data);
  const problems = parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}`);
  throw new BadSetting(`Bad setting: ${[...new Set(problems)].join("; ")}.`);
}

function consistent(settings: Settings): Settings {
  const { PUBLIC_URL, BASE_URL, SHIELD_MODE, SHIELD_BASE_URL } = settings;
  // The public host answers almost nothing, so sharing it would lock everyone out.
  if (PUBLIC_URL !== undefined && new URL(PUBLIC_URL).host === new URL(BASE_URL).host) {
    throw new BadSetting("Bad setting: PUBLIC_URL must name another host than BASE_URL.");
  }
  if (SHIELD_MODE !== "off" && SHIELD_BASE_URL === undefined) {
    throw new BadSetting("Bad setting: SHIELD_BASE_URL is needed unless SHIELD_MODE is off.");
  }
  if (settings.COPILOT_MODE === "live" && settings.ANTHROPIC_API_KEY === undefined) {
    throw new BadSetting("Bad setting: ANTHROPIC_API_KEY is needed when COPILOT_MODE is live.");
  }
  return settings;
}
