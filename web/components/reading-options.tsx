// The options of every tab that reads runs.
import type { JSX } from "preact";
import { declared } from "../../wasm/declarations.ts";
import type { Problem } from "../../wasm/finding.ts";
import type { Editable } from "../shared/settings.ts";
import { placed } from "./answer.tsx";
import { type Bound, type Choices, Fold, SelectField } from "./fields.tsx";
import { foldsOf, OptionField } from "./option-field.tsx";

export interface Form {
  settings: Editable;
  problem: Problem | null;
  /** What its tab may ask, the usual operation first. */
  ops: string[];
}

const MEASURES = "Measures";

function errorAt({ problem }: Form, name: string): string | undefined {
  if (!problem || problem.severity === "question") return undefined;
  const option = declared(name);
  if (option?.type === "file" && problem.file === option.field?.label)
    return placed({ ...problem, file: null });
  return problem.field === name ? problem.message : undefined;
}

function bound(form: Form, name: string): Bound {
  return {
    value: form.settings.typed.value[name] ?? "",
    set: (value) => form.settings.set({ [name]: value }),
    error: errorAt(form, name),
  };
}

export function Setting({
  form,
  ...props
}: {
  form: Form;
  name: string;
  suffix?: string;
}): JSX.Element {
  const op = form.ops.find((op) => declared(props.name, op)) ?? "";
  return <OptionField op={op} {...props} {...bound(form, props.name)} />;
}

/** A picker for each metric, filter or the like that the sources offer a choice of. */
export function Measures({
  form,
  offered,
}: {
  form: Form;
  offered: Record<string, string[]>[];
}): JSX.Element {
  const pickers = foldsOf(form.ops)
    .get(MEASURES)
    ?.map(({ name, field }) => {
      const control = bound(form, name);
      const values = new Set(
        [control.value, ...offered.flatMap((measures) => measures[name] ?? [])].filter(Boolean),
      );
      const choices: Choices = [...values].sort().map((value) => [value, value]);
      return (
        (values.size > 1 || control.value) && (
          <SelectField
            key={name}
            label={field?.label ?? name}
            choices={[["", "Ask if it matters"], ...choices]}
            {...control}
          />
        )
      );
    });
  return <>{pickers}</>;
}

/** With one run at hand, the options that are about A or B are left out. */
export function FoldedOptions({
  form,
  hasOneRun,
}: {
  form: Form;
  hasOneRun?: boolean;
}): JSX.Element {
  const folds = [...foldsOf(form.ops)]
    .filter(([title]) => title !== MEASURES)
    .map(([title, options]) => {
      const names = options
        .map(({ name }) => name)
        .filter((name) => !(hasOneRun && /_[ab]$/.test(name)));
      const count = names.filter((name) => form.settings.typed.value[name]).length;
      return (
        <Fold
          key={title}
          title={title}
          state={count > 0 ? `${count} set` : ""}
          hasError={names.some((name) => errorAt(form, name))}
        >
          {names.map((name) => (
            <Setting key={name} form={form} name={name} />
          ))}
        </Fold>
      );
    });
  return <>{folds}</>;
}
