// The field of any option, made from its declaration in the core.
import type { ComponentChildren, JSX } from "preact";
import { type Declaration, declarations, declared } from "../../wasm/declarations.ts";
import { typedFrom, unitOf } from "../shared/settings.ts";
import {
  type Bound,
  type Choices,
  FilePicker,
  ListField,
  NameField,
  NumberField,
  SelectField,
} from "./fields.tsx";

interface Props extends Bound {
  name: string;
  op: string;
  /** Whether gaps between scores are in points. */
  isRate?: boolean;
  suffix?: string;
  hint?: string;
  placeholder?: string;
  children?: ComponentChildren;
}

const NO_OR_YES: Choices = [
  ["", "No"],
  ["yes", "Yes"],
];

export function OptionField({ name, op, isRate, ...given }: Props): JSX.Element {
  const option = declared(name, op);
  if (!option?.field) throw new Error(`The option ${name} has no field.`);
  const { type, unit, default: usual } = option;
  const props = { ...option.field, ...given };
  if (unitOf(option)) {
    const gap = isRate ? "points" : "in score";
    const shown = usual && typedFrom(Number(usual), option, isRate);
    const suffix = type === "gap" ? gap : type === "fraction" ? "%" : undefined;
    // The fields of a plan and of a gate's rule start filled in, and an empty one is refused.
    const placeholder = props.placeholder || (op === "power" || !props.fold ? "" : shown);
    return <NumberField suffix={suffix} {...props} placeholder={placeholder} />;
  }
  if (type === "flag" || type === "choice") {
    const blanked = (value: string): string => (value === usual ? "" : value);
    const choices: Choices = option.choices.map(({ value, label }) => [blanked(value), label]);
    return (
      <SelectField
        {...props}
        value={blanked(props.value)}
        choices={choices.length > 0 ? choices : NO_OR_YES}
      />
    );
  }
  if (unit === "list") return <ListField rows={2} {...props} />;
  if (type !== "file") return <NameField {...props} />;
  return (
    <div class="with-corner">
      <ListField {...props} />
      <div class="buttons corner">
        <FilePicker
          label={`File of ${props.label}`}
          text="File"
          take={async ([file]) => props.set((await file?.text()) ?? "")}
        />
      </div>
    </div>
  );
}

/** The options that these operations' forms fold away, by the title of their fold. */
export function foldsOf(ops: string[]): Map<string, Declaration[]> {
  const folds = new Map<string, Declaration[]>();
  for (const option of declarations) {
    const { fold, forms = [] } = option.field ?? {};
    if (fold && ops.some((op) => forms.includes(op)))
      folds.set(fold, [...(folds.get(fold) ?? []), option]);
  }
  return folds;
}
