import type { JSX } from "preact";
import { BoardPicks } from "../components/board-picks.tsx";
import { type Bound, RadioField, SelectField } from "../components/fields.tsx";
import { OptionField } from "../components/option-field.tsx";
import { FoldedOptions, Measures, Setting } from "../components/reading-options.tsx";
import { RunBox } from "../components/run-box.tsx";
import { isFilled } from "../store/source.ts";
import { sourceOf } from "../store/store.ts";
import { boardPicks, fixedOptions, hasTwoRuns, survey } from "../store/subject.ts";
import { PolicyForm } from "./policy-form.tsx";
import {
  type Fields,
  fields,
  gate,
  isPolicy,
  judged,
  needsTwoRuns,
  policyResult,
  problem,
  scale,
  settings,
  thresholds,
  unusedLimits,
  update,
} from "./state.ts";

function errorAt(name: string): string | undefined {
  const { field, code, message } = problem.value ?? {};
  if (field?.replace("printed_", "") !== name) return undefined;
  return code === "threshold_needed" ? "Needed for these scores." : message;
}

const bound = (name: keyof Fields): Bound => ({
  value: fields.value[name],
  set: (value) => update({ [name]: value }),
  error: errorAt(name),
});

function Threshold({ name }: { name: string }): JSX.Element {
  const isRate = scale.value === "percent";
  return (
    <OptionField
      op="gate"
      name={name}
      isRate={isRate}
      {...(!isRate && { suffix: "in score" })}
      value={thresholds.get(scale.value, name)}
      set={(value) => thresholds.set(scale.value, name, value)}
      error={errorAt(name)}
    />
  );
}

function Boxes(): JSX.Element {
  const found = policyResult.value?.rules.find((it) => "a" in it) ?? gate.latest.value;
  const one =
    found && "account" in found && found.account
      ? { run: found.run ?? "", account: found.account }
      : undefined;
  const shared = {
    problem: problem.value,
    read: found && "a" in found ? { a: found.a, b: found.b } : { [judged.value]: one },
  };
  const showsB = needsTwoRuns.value || isPolicy.value || isFilled(sourceOf("b"));
  const alone = "A count such as 18/20, resolved ids,\nor a table of scores.";
  return (
    <>
      <RunBox
        side="a"
        placeholder={needsTwoRuns.value ? "The run that is in use." : alone}
        {...shared}
      />
      {showsB && <RunBox side="b" placeholder="The run that would replace it." {...shared} />}
    </>
  );
}

export function GateForm(): JSX.Element {
  const form = { settings, problem: problem.value, ops: ["gate"] };
  const { rule } = fields.value;
  const isOfOneRun = !needsTwoRuns.value && !isPolicy.value;
  return (
    <>
      <RadioField
        label="What must hold to ship?"
        choices={[
          ["rate", "Its score reaches a minimum"],
          ["until_decided", "Its true score surely does, however often you check"],
          ["margin", "B is no worse than A, by a margin"],
          ["no_regressions", "Nothing that A passed fails in B"],
          ["alarm", "B is within the noise of rerunning A"],
          ["policy", "Several rules, on any metrics"],
        ]}
        {...bound("rule")}
      />
      {isOfOneRun && hasTwoRuns.value && (
        <SelectField
          label="Run to judge"
          hint="This rule looks at one run. A and B are the same as in Compare."
          choices={[
            ["a", "A"],
            ["b", "B"],
          ]}
          {...bound("judge")}
        />
      )}
      {isOfOneRun && <Threshold name="min_rate" />}
      {rule === "margin" && <Threshold name="margin" />}
      {rule === "margin" && (
        <SelectField
          label="Run B is"
          hint={
            fields.value.state === "running"
              ? "Look as often as you like. With a margin of 0, B must be better."
              : undefined
          }
          choices={[
            ["finished", "Finished"],
            ["running", "Still running"],
          ]}
          {...bound("state")}
        />
      )}
      {rule === "rate" && <Threshold name="max_width" />}
      {rule === "until_decided" && <OptionField op="gate" name="runs" {...bound("runs")} />}
      {boardPicks.value ? <BoardPicks picks={boardPicks.value} /> : <Boxes />}
      {isPolicy.value && <PolicyForm found={policyResult.value} />}
      <Measures form={form} survey={survey.value} leaves={isPolicy.value ? ["metric"] : []} />
      <Setting form={form} name="total" />
      <FoldedOptions form={form} leaves={[...unusedLimits.value, ...fixedOptions.value]} />
    </>
  );
}
