import type { JSX } from "preact";
import { RunBox } from "../compare/run-box.tsx";
import * as compare from "../compare/state.ts";
import { type Bound, RadioField } from "../components/fields.tsx";
import { OptionField } from "../components/option-field.tsx";
import { FoldedOptions, Measures, Setting } from "../components/reading-options.tsx";
import { type Fields, fields, gate, needsTwoRuns, update } from "./state.ts";

function bound(name: keyof Fields): Bound {
  const problem = gate.problem.value;
  return {
    value: fields.value[name],
    set: (value) => update({ [name]: value }),
    error: problem?.field?.replace("printed_", "") === name ? problem.message : undefined,
  };
}

function Thresholds(): JSX.Element {
  const { rule } = fields.value;
  const isRate = compare.analysis.latest.value?.scores.printed_as !== "number";
  const field = (name: keyof Fields, suffix?: { suffix: string } | false): JSX.Element => (
    <OptionField op="gate" name={name} isRate={isRate} {...suffix} {...bound(name)} />
  );
  return (
    <>
      {!needsTwoRuns.value && field("min_rate", !isRate && { suffix: "in score" })}
      {rule === "rate" && field("max_width")}
      {rule === "until_decided" && field("runs")}
      {rule === "margin" && field("margin")}
    </>
  );
}

export function GateForm(): JSX.Element {
  const form = {
    settings: compare.settings,
    problem: gate.problem.value ?? compare.problem.value,
    ops: ["gate"],
  };
  const showsB = needsTwoRuns.value || compare.filled.value.includes("b");
  return (
    <>
      <RadioField
        label="What must hold to ship?"
        choices={[
          ["rate", "The observed rate reaches a minimum"],
          ["until_decided", "It surely does, rerunning until decided"],
          ["margin", "B is no worse than A, by a margin"],
          ["no_regressions", "Nothing that A passed fails in B"],
        ]}
        {...bound("rule")}
      />
      <Thresholds />
      <RunBox
        side="a"
        placeholder={
          showsB ? undefined : "A count such as 18/20, resolved ids,\nor a table of scores."
        }
      />
      {showsB && <RunBox side="b" placeholder="The candidate." />}
      <Measures form={form} offered={compare.offered.value} />
      <Setting form={form} name="total" />
      <FoldedOptions form={form} hasOneRun={!showsB} />
    </>
  );
}
