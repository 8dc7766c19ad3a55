import type { PmsSystem } from "../../../connectors/pms/pms.ts";
import type { Markup } from "../../../engine/pages/components.tsx";
import { Choice, Field } from "../../../engine/pages/fields.tsx";
import type { Form } from "../../../engine/pages/forms.ts";
import { SettingsForm } from "../../../engine/pages/settings-form.tsx";
import type { PmsStatus } from "../status.ts";

interface ConnectFormProps {
  readonly path: string;
  readonly system: PmsSystem;
  /** The connection that it would replace. */
  readonly status: PmsStatus | undefined;
  readonly typed: Form | undefined;
}

/** Each system has a form of its own, so that no script has to swap the fields. A credential is never filled in. */
export function ConnectForm({ path, system, status, typed }: ConnectFormProps): Markup {
  const shown = typed ? connectingFrom(typed, system) : status;
  return (
    <details open={typed !== undefined}>
      <summary>{status ? "Connect again, with new credentials or settings" : system.name}</summary>
      <SettingsForm path={`${path}/connect`} name={system.id} button={`Connect to ${system.name}`}>
        <div class="fields">
          <Field
            label="Hotel code"
            name="hotel_code"
            value={shown?.hotel_code}
            hint="The hotel's id in the PMS."
            required
          />
          {Object.entries(system.credentials).map(([name, label]) => (
            <Field
              label={label}
              name={`credentials.${name}`}
              type="password"
              autocomplete="new-password"
              hint="It is not shown again."
              required
            />
          ))}
          {Object.entries(system.settings).map(([name, { label, isNeededToPost }]) => (
            <Field
              label={label}
              name={`settings.${name}`}
              value={shown?.settings[name]}
              hint={isNeededToPost ? "Needed for posting." : "Optional."}
            />
          ))}
          <Field
            label="API address"
            name="base_url"
            type="url"
            value={shown?.base_url}
            hint={
              system.defaultBaseUrl ? `Empty for ${system.defaultBaseUrl}` : "Each customer has their own."
            }
            required={system.defaultBaseUrl === null}
          />
          <Field
            label="Token address"
            name="token_url"
            type="url"
            value={shown?.token_url ?? ""}
            hint="Empty for the usual one, if there is any."
          />
        </div>
        <Choice
          label="Post to the folio"
          hint="Granted credits and approved charges then reach the PMS with nobody typing them."
          name="posting"
          checked={shown?.posting ?? false}
        />
      </SettingsForm>
    </details>
  );
}

interface Connecting {
  readonly system: string;
  readonly hotel_code: string | undefined;
  readonly credentials: Readonly<Record<string, string>>;
  readonly settings: Readonly<Record<string, string>>;
  readonly base_url: string | undefined;
  readonly token_url: string | undefined;
  readonly posting: boolean;
}

export function connectingFrom({ fields }: Form, system: PmsSystem): Connecting {
  const filled = (kind: "credentials" | "settings"): Record<string, string> =>
    Object.fromEntries(
      Object.keys(system[kind]).flatMap((name) => {
        const value = fields[`${kind}.${name}`];
        return value === undefined ? [] : [[name, value]];
      }),
    );
  const { hotel_code, base_url, token_url } = fields;
  return {
    system: system.id,
    hotel_code,
    credentials: filled("credentials"),
    settings: filled("settings"),
    base_url,
    token_url,
    posting: fields.posting === "true",
  };
}
