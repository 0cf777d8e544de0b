import type { JSX } from "preact";
import { BoardPicks } from "../components/board-picks.tsx";
import { OptionField } from "../components/option-field.tsx";
import { FoldedOptions, Measures, Setting } from "../components/reading-options.tsx";
import { RunBox } from "../components/run-box.tsx";
import { loneRole } from "../store/pair.ts";
import { boardPicks, fixedOptions, hasTwoRuns, survey, swap } from "../store/subject.ts";
import { checksJudge, JudgeFields } from "./judge-check.tsx";
import { analysis, isOfEveryMetric, margin, OPS, problem, scale, settings } from "./state.ts";

function Boxes(): JSX.Element {
  const found = analysis.latest.value;
  const read =
    found && "a" in found ? { a: found.a, b: found.b } : { [loneRole.value]: found ?? undefined };
  const shared = { problem: checksJudge.value ? null : problem.value, read };
  return (
    <>
      <RunBox
        side="a"
        placeholder={"The baseline. Paste resolved ids,\na table, or a count such as 17/20."}
        {...shared}
      />
      <RunBox
        side="b"
        placeholder={"The candidate. Leave it empty\nto look at A alone."}
        {...shared}
      />
    </>
  );
}

export function CompareForm(): JSX.Element {
  const picks = boardPicks.value;
  const form = { settings, problem: problem.value, ops: OPS };
  if (checksJudge.value) {
    return (
      <>
        <Boxes />
        <JudgeFields />
      </>
    );
  }
  return (
    <>
      {picks ? <BoardPicks picks={picks} /> : <Boxes />}
      <button type="button" class="swap" disabled={!hasTwoRuns.value} onClick={swap}>
        Swap A and B
      </button>
      <Measures form={form} survey={survey.value} />
      <Setting form={form} name="total" />
      {!isOfEveryMetric.value && (
        <OptionField
          op="compare"
          name="printed_margin"
          suffix={scale.value === "percent" ? "points" : "in score"}
          value={margin.get(scale.value, "printed_margin")}
          set={(value) => margin.set(scale.value, "printed_margin", value)}
          error={form.problem?.field === "printed_margin" ? form.problem.message : undefined}
        />
      )}
      <FoldedOptions form={form} leaves={fixedOptions.value} />
    </>
  );
}
