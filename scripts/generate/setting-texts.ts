// What each setting is for. These texts stand here so that they stay out of the Worker's bundle.
import type { Settings } from "../../src/kernel/settings.ts";

export interface Section {
  readonly title: string;
  readonly introduction: string;
  readonly meanings: Readonly<Partial<Record<keyof Settings, string>>>;
}

export const SECTIONS: readonly Section[] = [
  {
    title: "Addresses",
    introduction: "These say what kind of server this is, and where it answers.",
    meanings: {
      DEPLOYMENT:
        "Which groups the server holds: real ones, the demo's, or with `local` both kinds. `serve` and " +
        "`deploy` set it.",
      BASE_URL:
        "The server's own address, with no path. It answers to no other host, apart from `PUBLIC_URL`. " +
        "`serve` sets it from `--port`, and `deploy` from `--url`.",
      PUBLIC_URL: "A second address, on another host, which serves only the public endpoint.",
      ALLOWED_ORIGINS:
        "Browser origins that may call the server, separated by commas. The server's own, Claude's and " +
        "ChatGPT's are always allowed.",
      OFFER_CLIENT_METADATA:
        "Turn this off to make OAuth clients register, if the server cannot fetch their [metadata " +
        "documents](../getting-started/connecting.md#oauth-reference).",
    },
  },
  {
    title: "Secrets",
    introduction: "`serve` and `deploy` make these for you, and keep them from one run to the next.",
    meanings: {
      OPERATOR_KEY:
        "The key to the [operator's API](http.md#the-operators-api), of at least 32 characters. Without " +
        "it, that API is closed.",
      AUDIT_SIGNING_KEY:
        "The key that signs [checkpoints](../guides/audit.md#checkpoints), as 64 hex digits. Without it, " +
        "no checkpoints are made.",
      CREDENTIALS_KEY:
        "The key that encrypts the stored credentials of a [PMS](../operating/pms.md) and of " +
        "[Stripe](../operating/payments.md), as 64 hex digits. Without it, neither can be connected.",
    },
  },
  {
    title: "Rate limits",
    introduction:
      "A role's limit counts the tool calls of each credential, which may also make that many in one " +
      "burst. Handshakes and listings are not counted. `key create --rate-limit` gives one key a limit " +
      "of its own.",
    meanings: {
      RATE_LIMIT_GUEST: "Tool calls a minute for a guest.",
      RATE_LIMIT_FRONT_DESK: "Tool calls a minute for the front desk.",
      RATE_LIMIT_MANAGER: "Tool calls a minute for a manager.",
      RATE_LIMIT_FINANCE: "Tool calls a minute for finance staff.",
      RATE_LIMIT_AUDITOR: "Tool calls a minute for an auditor.",
      RATE_LIMIT_PUBLIC:
        "Tool calls a minute for one visitor of the public endpoint, which means one IPv4 address or IPv6 " +
        "/64. Without it, the guest's limit applies. The users of a hosted assistant share addresses, so " +
        "raise it for them. Each group also sets a [daily " +
        "cap](../getting-started/connecting.md#the-public-endpoints-day).",
      RATE_LIMIT_OAUTH:
        "Client registrations a minute from one IPv4 address or IPv6 /64. Its requests to `/authorize` " +
        "have the same limit, and are counted separately.",
      DEMO_RESETS_PER_MINUTE: "How many times a minute one person may press **Reset demo**.",
    },
  },
  {
    title: "Tools",
    introduction: "These change how two tools behave in every group.",
    meanings: {
      FRONT_DESK_CREDIT_LIMIT:
        "The most credit that the desk may grant on a booking, in each hotel's own currency, at hotels " +
        "that set no limit. Without it, the [usual default](requests.md#credits) applies.",
      POLICY_TOP_K: "How many passages `search_policy` gives when a call has no `limit`.",
    },
  },
  {
    title: "Audit archive",
    introduction:
      "These decide when records move to the [archive](../operating/audit-archive.md#when-records-move).",
    meanings: {
      AUDIT_ARCHIVE_AFTER_DAYS: "The age in days at which a record is archived.",
      AUDIT_ARCHIVE_ABOVE_MB:
        "The size of the database, in megabytes, at which records are archived whatever their age.",
    },
  },
  {
    title: "Copilot",
    introduction: "The [copilot](../guides/copilot.md) follows a script until you give it a key for a model.",
    meanings: {
      ANTHROPIC_API_KEY: "Your key for Anthropic's API. `deploy` uploads it as a secret.",
      ANTHROPIC_WORKSPACE_ID:
        "The workspace to use, as `wrkspc_…`. Only a key that can act in several workspaces needs it.",
      COPILOT_MODE:
        "Whether a script or the model answers. Without it, the mode is `live` if there is a key and " +
        "`demo` if there is none. `live` needs a key.",
      COPILOT_MODEL: "The model that answers.",
      COPILOT_BASE_URL: "The address of the model's API. It must use https, unless it is on this machine.",
      COPILOT_TIMEOUT_MS: "How many milliseconds each of the model's turns may take.",
      COPILOT_MESSAGES_PER_SESSION: "The most messages in one conversation.",
      COPILOT_MESSAGES_PER_DAY: "The most messages for one group in a UTC day. 0 turns the copilot off.",
    },
  },
  {
    title: "Outside check",
    introduction:
      "These connect a guardrail service of your own, as the [outside " +
      "check](../operating/outside-check.md).",
    meanings: {
      SHIELD_MODE: "`monitor` only records the service's verdicts, and `enforce` acts on them.",
      SHIELD_BASE_URL:
        "The service's address, which is needed unless the mode is `off`. It must use https, unless it is " +
        "on this machine. Redirects are not followed.",
      SHIELD_API_KEY: "A key that is sent in the `X-API-Key` header. `deploy` uploads it as a secret.",
      SHIELD_AGENT_KEY: "A name that is sent in the field `agent_key`.",
      SHIELD_TIMEOUT_MS: "How many milliseconds each request may take.",
      SHIELD_PRE_CHECKS:
        "The paths to ask before a tool runs, separated by commas, or `none`. They are all asked at the " +
        "same time.",
      SHIELD_POST_CHECKS:
        "The paths to ask before a result leaves, separated by commas, or `none`. They are asked in turn, " +
        "and each sees the result as the one before left it.",
    },
  },
];

export const CLI_VARIABLES: Readonly<Record<string, string>> = {
  HOTEL_TOOLS_OPERATOR_KEY:
    "The operator key of the server that `--url` names. `deploy` also uses it, in place of the key " +
    "that it has kept or would make.",
  HOTEL_TOOLS_IMPORT_KEY:
    "An [import key](../getting-started/your-data.md#push-an-export-every-night), which `import " +
    "--url` uses when there is no operator key.",
  HOTEL_MCP_API_KEY: "The API key with which `stdio` calls the server. `doctor` also tries it.",
  HOTEL_TOOLS_BACKUP_PASSPHRASE:
    "The passphrase for `backup` and `restore`, unless `--passphrase-file` is given.",
  HOTEL_TOOLS_OIDC_SECRET: "The client secret for `group oidc set`.",
  CLOUDFLARE_API_TOKEN: "A token that lets `deploy` work without `wrangler login`.",
  CLOUDFLARE_ACCOUNT_ID: "The account that `deploy` uses, if you have several.",
  CLOUDFLARE_API_BASE_URL: "Another address for Cloudflare's API, which `deploy` then calls.",
  HOTEL_TOOLS_DNS_URL:
    "The JSON resolver that `deploy` asks whether a hostname is in use, in place of `cloudflare-dns.com`.",
  HOTEL_TOOLS_WRANGLER: "The path of a script that `deploy` runs in place of the packaged wrangler.",
};
