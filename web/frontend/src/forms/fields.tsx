// The labelled controls of a form. Each keeps its own value, which `Entries` reads.

import { Copy } from "lucide-preact";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { copy } from "../ui/clipboard";
import { localTime, zoneName } from "./times";

interface Labelling {
  label: string;
  help?: string;
}

type Ties = { id: string; "aria-describedby"?: string };

function Labelled(props: Labelling & { children(ties: Ties): ComponentChildren }) {
  const id = useId();
  const help = props.help && `${id}-help`;
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.children({ id, "aria-describedby": help })}
      {help && <small id={help}>{props.help}</small>}
    </div>
  );
}

type FieldProps = Labelling & InputHTMLAttributes<HTMLInputElement> & { name: string };

export function Field({ label, help, ...input }: FieldProps) {
  return (
    <Labelled label={label} help={help}>
      {(ties) => <input dir="auto" {...input} {...ties} />}
    </Labelled>
  );
}

export function TimeField(
  props: Labelling & { name: string; initial?: string | null; required?: boolean },
) {
  const { initial, ...field } = props;
  const value = initial ? localTime(initial) : "";
  return (
    <Field
      {...field}
      type="datetime-local"
      dir="ltr"
      max="9999-12-31T23:59"
      defaultValue={value}
      data-initial={initial}
    />
  );
}

export function ZoneNote() {
  return <small>{t("Times are in your time zone, {zone}.", { zone: zoneName() })}</small>;
}

interface ChoiceProps extends Labelling {
  name: string;
  options: readonly (readonly [value: string, label: string])[];
  initial?: string;
}

export function Choice({ name, options, initial, ...labelling }: ChoiceProps) {
  // As a default, so that drawing the form again does not undo the user's choice.
  const preselect = (select: HTMLSelectElement | null) => {
    for (const option of select?.options ?? []) option.defaultSelected = option.value === initial;
  };
  return (
    <Labelled {...labelling}>
      {(ties) => (
        <select ref={preselect} name={name} required {...ties}>
          {options.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Toggle(props: { name: string; label: string; initial?: boolean }) {
  return (
    <label class="toggle">
      <input type="checkbox" name={props.name} defaultChecked={props.initial} />
      {props.label}
    </label>
  );
}

/** A link or a token to be passed on. */
export function Copyable({ value, ...labelling }: Labelling & { value: string }) {
  return (
    <Labelled {...labelling}>
      {(ties) => (
        <div class="copy-field">
          <input
            readOnly
            dir="ltr"
            value={value}
            onFocus={(event) => event.currentTarget.select()}
            {...ties}
          />
          <Button icon={Copy} onClick={() => copy(value)}>
            {t("Copy")}
          </Button>
        </div>
      )}
    </Labelled>
  );
}
