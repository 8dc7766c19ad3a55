export const ROLES = ["guest", "front_desk", "manager", "finance", "auditor", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** `admin` has no tools, so that a model can never widen its own rights. */
export const TOOL_ROLES = ["guest", "front_desk", "manager", "finance", "auditor"] as const;
export type ToolRole = (typeof TOOL_ROLES)[number];

/** What an import key has for a role. Nobody is granted it, so it opens no tool and no page. */
export const IMPORTER = "importer";
export type CredentialRole = Role | typeof IMPORTER;
export const KEY_ROLES = [...TOOL_ROLES, IMPORTER] as const;

export const STAFF_ROLES: readonly Role[] = ["manager", "front_desk", "finance", "auditor", "admin"];

export const ROLE_NAMES: Readonly<Record<CredentialRole, string>> = {
  guest: "Guest",
  front_desk: "Front desk",
  manager: "Manager",
  finance: "Finance",
  auditor: "Auditor",
  admin: "Admin",
  importer: "Import only",
};

/** Who holds each permission. A tool names one permission; the role table derives from this. */
const HOLDERS = {
  "context:read": ["guest", "front_desk", "manager", "finance"],
  "policy:read": ["guest", "front_desk", "manager", "finance"],
  "bookings:read": ["guest", "front_desk", "manager"],
  "bookings:note": ["front_desk", "manager"],
  "briefing:read": ["front_desk", "manager"],
  "activities:read": ["guest", "front_desk", "manager"],
  "requests:create": ["guest", "front_desk", "manager"],
  "requests:read": ["guest", "front_desk", "manager", "finance"],
  "requests:update": ["guest", "front_desk", "manager", "finance"],
  "credits:issue": ["front_desk", "manager"],
  "credits:approve": ["manager"],
  "credits:reverse": ["manager"],
  "requests:approve": ["manager", "finance"],
  "bookings:clear": ["manager"],
  "guest_links:manage": ["front_desk", "manager"],
  "offers:read": ["guest", "front_desk", "manager"],
  "allotments:read": ["front_desk", "manager"],
  "bookings:create": ["guest", "front_desk", "manager"],
  "bookings:pay": ["guest", "front_desk", "manager"],
  "bookings:cancel": ["manager"],
  "bookings:override": ["manager"],
  "loyalty:read": ["guest", "front_desk", "manager"],
  "cancellations:request": ["guest", "front_desk", "manager"],
  "refunds:request": ["guest", "front_desk", "manager"],
  "finance:read": ["manager", "finance"],
  "finance:investigate": ["finance"],
  "finance:propose": ["finance"],
  "finance:accept": ["manager", "finance"],
  "audit:read": ["auditor"],
} as const satisfies Record<string, readonly ToolRole[]>;

export type Permission = keyof typeof HOLDERS;

export function holdersOf(permission: Permission): readonly Role[] {
  return HOLDERS[permission];
}

export function holds(role: Role, permission: Permission): boolean {
  return holdersOf(permission).includes(role);
}
