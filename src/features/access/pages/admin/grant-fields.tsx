import type { Markup } from "../../../../engine/pages/components.tsx";
import { Choice, Field, Select } from "../../../../engine/pages/fields.tsx";
import type { Form } from "../../../../engine/pages/forms.ts";
import { invalid } from "../../../../kernel/refusal.ts";
import { ROLE_NAMES, type Role } from "../../../../kernel/roles.ts";
import type { PropertySummary } from "../../../hotels/index.ts";

const EVERY_HOTEL = "*";

const GRANTABLE: readonly Role[] = ["front_desk", "manager", "finance", "auditor", "admin"];

export function NewcomerFields({
  hotels,
  typed,
}: {
  hotels: readonly PropertySummary[];
  typed: Form | undefined;
}): Markup {
  return (
    <>
      <div class="fields">
        <Field label="Work email" name="email" type="email" value={typed?.fields.email} required />
        <Field label="Name (optional)" name="name" value={typed?.fields.name} />
        <RoleField typed={typed} />
      </div>
      <HotelChoices hotels={hotels} typed={typed} />
    </>
  );
}

export function newcomerFrom(form: Form): object {
  const { email, name } = form.fields;
  return { email, ...(name && { name }), ...grantFrom(form) };
}

/** `first` is chosen until something is typed. */
export function RoleField(props: {
  typed: Form | undefined;
  first?: Role | undefined;
  without?: readonly Role[];
}): Markup {
  const roles = GRANTABLE.filter((role) => !props.without?.includes(role));
  const options = Object.fromEntries(roles.map((role) => [role, ROLE_NAMES[role]]));
  return (
    <Select label="Role" name="role" options={options} value={props.typed?.fields.role ?? props.first} />
  );
}

/** `today` is ticked until something is typed, and null there is every hotel. */
export function HotelChoices(props: {
  hotels: readonly Pick<PropertySummary, "id" | "name">[];
  typed: Form | undefined;
  today?: readonly string[] | null | undefined;
  every?: string;
}): Markup {
  const { today = [], every = "Every hotel, now and later" } = props;
  const ticked = props.typed?.all("properties") ?? today ?? [EVERY_HOTEL];
  const choices = [{ id: EVERY_HOTEL, name: every }, ...props.hotels];
  return (
    <fieldset>
      <legend>Where</legend>
      <div class="choices">
        {choices.map(({ id, name }) => (
          <Choice label={name} name="properties" value={id} checked={ticked.includes(id)} />
        ))}
      </div>
    </fieldset>
  );
}

/** Every hotel has to be asked for: a forgotten tick must not give the widest access. */
export function grantFrom(form: Form): { role: string | undefined; properties?: string[] } {
  const { role } = form.fields;
  const properties = form.all("properties");
  if (properties.length === 0) throw invalid`Tick the hotels where the role holds, or "Every hotel".`;
  if (properties.includes(EVERY_HOTEL)) {
    if (properties.length > 1) throw invalid`Tick either "Every hotel" or some hotels, not both.`;
    return { role };
  }
  if (role === "admin") throw invalid`An admin manages the whole group. Tick "Every hotel".`;
  return { role, properties };
}

export function showHotels(properties: readonly string[] | null, hotels: readonly PropertySummary[]): string {
  const nameOf = (propertyId: string): string =>
    hotels.find(({ id }) => id === propertyId)?.name ?? propertyId;
  return properties?.map(nameOf).join(", ") ?? "Every hotel";
}
