import type { JSX } from "preact";
import { type Choices, SelectField } from "../components/fields.tsx";
import { OptionField } from "../components/option-field.tsx";
import { FoldedOptions, Measures, Setting } from "../components/reading-options.tsx";
import { RunBox } from "../components/run-box.tsx";
import type { Typed } from "../shared/settings.ts";
import { hasTwoRuns, loneRole } from "../store/pair.ts";
import {
  analysis,
  boardPicks,
  boardRuns,
  margin,
  pickFromBoard,
  problem,
  scale,
  settings,
  survey,
  swap,
} from "./state.ts";

const QUESTIONS: Choices = [
  ["all", "All they share"],
  ["common", "Common to all runs"],
];

function BoardPicks({ picks }: { picks: Typed }): JSX.Element {
  const picker = (label: string, name: string, choices: Choices): JSX.Element => (
    <SelectField
      label={label}
      choices={choices}
      value={picks[name] ?? ""}
      set={(value) => pickFromBoard({ [name]: value })}
    />
  );
  const names = new Set([...boardRuns.value, picks.model_a ?? "", picks.model_b ?? ""]);
  const runs: Choices = [...names].map((run) => [run, run]);
  return (
    <div class="board-picks">
      <b>Two runs of the {picks.of_suite ? "suite" : "leaderboard"}</b>
      {picker("A is", "model_a", runs)}
      {picker("B is", "model_b", runs)}
      {picks.of_suite ? (
        <p class="hint">
          On {picks.benchmarks || "every benchmark"}
          {picks.weights !== "questions" && `, with the weights: ${picks.weights}`}. This pair is
          tested alone, without the suite's correction. <a href="#suite">Back to the suite</a>
        </p>
      ) : (
        picker("On questions", "on_board", QUESTIONS)
      )}
      <button type="button" onClick={() => pickFromBoard(null)}>
        Back to Run A and Run B
      </button>
    </div>
  );
}

function Boxes(): JSX.Element {
  const found = analysis.latest.value;
  const read =
    found && "a" in found ? { a: found.a, b: found.b } : { [loneRole.value]: found ?? undefined };
  const shared = { problem: problem.value, read };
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
  const form = { settings, problem: problem.value, ops: ["compare", "summarize"] };
  return (
    <>
      {picks ? <BoardPicks picks={picks} /> : <Boxes />}
      <button type="button" class="swap" disabled={!picks && !hasTwoRuns.value} onClick={swap}>
        Swap A and B
      </button>
      <Measures form={form} survey={survey.value} />
      <Setting form={form} name="total" />
      <OptionField
        op="compare"
        name="printed_margin"
        suffix={scale.value === "percent" ? "points" : "in score"}
        value={margin.get(scale.value, "printed_margin")}
        set={(value) => margin.set(scale.value, "printed_margin", value)}
        error={form.problem?.field === "printed_margin" ? form.problem.message : undefined}
      />
      <FoldedOptions
        form={form}
        leaves={picks ? ["tasks_a", "tasks_b", ...Object.keys(picks)] : []}
      />
    </>
  );
}
