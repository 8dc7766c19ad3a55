// Fields that offer a list, which narrows as one types.
import currencyCodes from "currency-codes";
import type { Markup } from "./components.tsx";
import { Field } from "./fields.tsx";

type Props = Parameters<typeof Field>[0];

export function TimeZoneField(props: Props): Markup {
  const zones = new Set(["UTC", ...Intl.supportedValuesOf("timeZone")]);
  return <ListedField {...props} options={[...zones].map((value) => ({ value }))} />;
}

export function CurrencyField(props: Props): Markup {
  const options = currencyCodes.data.map(({ code, currency }) => ({ value: code, words: currency }));
  return <ListedField {...props} options={options} />;
}

function ListedField({
  options,
  ...field
}: Props & { options: readonly { value: string; words?: string }[] }): Markup {
  const id = `list-${crypto.randomUUID()}`;
  return (
    <>
      <Field {...field} list={id} autocomplete="off" />
      <datalist id={id}>
        {options.map(({ value, words }) => (
          <option value={value} label={words} />
        ))}
      </datalist>
    </>
  );
}
