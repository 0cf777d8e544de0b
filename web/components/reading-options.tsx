// The options of every tab that reads runs.
import type { ComponentChildren, JSX } from "preact";
import type { Problem } from "../../wasm/results.ts";
import { type Editable, LISTS } from "../shared/settings.ts";
import { placed } from "./answer.tsx";
import {
  type Choices,
  FilePicker,
  Fold,
  ListField,
  NameField,
  NumberField,
  SelectField,
} from "./fields.tsx";

export interface Form {
  settings: Editable;
  problem: Problem | null;
}

function errorAt({ problem }: Form, name: string): string | undefined {
  if (!problem || problem.code.startsWith("choose")) return undefined;
  if (problem.file === LISTS[name]) return placed({ ...problem, file: null });
  return problem.field === name ? problem.message : undefined;
}

export function bound(
  form: Form,
  name: string,
): { value: string; set: (value: string) => void; error?: string } {
  return {
    value: form.settings.typed.value[name] ?? "",
    set: (value) => form.settings.set({ [name]: value }),
    error: errorAt(form, name),
  };
}

interface GroupProps {
  form: Form;
  title: string;
  names: string[];
  children: ComponentChildren;
}

export function Group({ form, title, names, children }: GroupProps): JSX.Element {
  const count = names.filter((name) => form.settings.typed.value[name]).length;
  return (
    <Fold
      title={title}
      state={count > 0 ? `${count} set` : ""}
      hasError={names.some((name) => errorAt(form, name))}
    >
      {children}
    </Fold>
  );
}

function TaskList({ form, name, hint }: { form: Form; name: string; hint: string }): JSX.Element {
  const label = LISTS[name] ?? name;
  const field = bound(form, name);
  return (
    <div class="with-corner">
      <ListField label={label} hint={hint} {...field} />
      <div class="buttons corner">
        <FilePicker
          label={`File of ${label}`}
          take={async ([file]) => field.set((await file?.text()) ?? "")}
        >
          File
        </FilePicker>
      </div>
    </div>
  );
}

/** A picker for each metric, filter or the like that the sources offer a choice of. */
export function Measures({
  form,
  offered,
}: {
  form: Form;
  offered: Record<string, string[]>[];
}): JSX.Element {
  const pickers = ["metric", "filter", "scorer", "score_key", "inspect_reducer"].map((name) => {
    const field = bound(form, name);
    const values = new Set(
      [field.value, ...offered.flatMap((measures) => measures[name] ?? [])].filter(Boolean),
    );
    const choices: Choices = [...values].sort().map((value) => [value, value]);
    const label = name.replace("_", " ").replace(/^./, (first) => first.toUpperCase());
    return (
      (values.size > 1 || field.value) && (
        <SelectField
          key={name}
          label={label}
          choices={[["", "Ask if it matters"], ...choices]}
          {...field}
        />
      )
    );
  });
  return <>{pickers}</>;
}

export function TotalField({ form }: { form: Form }): JSX.Element {
  return (
    <NumberField
      label="Total tasks"
      hint="Needed for lists, which name only the passes."
      {...bound(form, "total")}
    />
  );
}

const COLUMNS: Choices = [
  ["question_col", "Question column"],
  ["model_col", "Model column"],
  ["score_col", "Score column"],
  ["cluster_col", "Cluster column"],
  ["sample_col", "Repeat column"],
  ["tag_col", "Tag column"],
  ["question_hash_col", "Signature column"],
];

const SCORE_CHOICES: [name: string, label: string, choices: Choices][] = [
  [
    "missing",
    "Questions not run",
    [
      ["", "Leave out"],
      ["fail", "Count as failed"],
    ],
  ],
  [
    "timeouts",
    "Timeouts",
    [
      ["", "As the harness says"],
      ["fail", "Count as failed"],
    ],
  ],
  [
    "score_direction",
    "Better is",
    [
      ["", "As the files say"],
      ["higher", "Higher"],
      ["lower", "Lower"],
    ],
  ],
  [
    "allow_incomplete",
    "Unfinished runs",
    [
      ["", "Refuse"],
      ["yes", "Use what is there"],
    ],
  ],
  [
    "ignore_conflicts",
    "Conflicts",
    [
      ["", "Withhold the test"],
      ["yes", "Test anyway"],
    ],
  ],
];

const BENCHMARKS: Choices = [
  ["", "Tell from the ids"],
  ["swe-bench-verified", "SWE-bench Verified"],
  ["swe-bench-lite", "SWE-bench Lite"],
];
const SCOPES: Choices = [
  ["", "From the data"],
  ["questions", "Other questions"],
  ["clusters", "Other clusters"],
  ["reruns", "Running again"],
];

export function ReadingOptions({ form, isPair }: { form: Form; isPair?: boolean }): JSX.Element {
  return (
    <>
      <Group form={form} title="Which tasks were run" names={["benchmark", ...Object.keys(LISTS)]}>
        <SelectField label="Benchmark" choices={BENCHMARKS} {...bound(form, "benchmark")} />
        <TaskList
          form={form}
          name="tasks"
          hint="Every id of the benchmark. The runs' ids are checked against it."
        />
        {isPair && (
          <TaskList form={form} name="tasks_a" hint="The ids that A attempted, if not all." />
        )}
        {isPair && (
          <TaskList form={form} name="tasks_b" hint="The ids that B attempted, if not all." />
        )}
      </Group>
      <Group form={form} title="Test" names={["confidence", "scope", "min_slice"]}>
        <NumberField
          label="Confidence"
          suffix="%"
          placeholder="95"
          {...bound(form, "confidence")}
        />
        <SelectField label="Headline reading" choices={SCOPES} {...bound(form, "scope")} />
        {isPair && (
          <NumberField
            label="Smallest slice"
            placeholder="10"
            hint="A tag with fewer questions gets no interval."
            {...bound(form, "min_slice")}
          />
        )}
      </Group>
      <Group
        form={form}
        title="Scores"
        names={["score_range", ...SCORE_CHOICES.map(([name]) => name)]}
      >
        {SCORE_CHOICES.map(([name, label, choices]) => (
          <SelectField key={name} label={label} choices={choices} {...bound(form, name)} />
        ))}
        <NameField label="Possible scores" placeholder="0:1" {...bound(form, "score_range")} />
      </Group>
      <Group form={form} title="Columns" names={COLUMNS.map(([name]) => name)}>
        {COLUMNS.map(([name, label]) => (
          <NameField key={name} label={label} placeholder="by its name" {...bound(form, name)} />
        ))}
      </Group>
    </>
  );
}
