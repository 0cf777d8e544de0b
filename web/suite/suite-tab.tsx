import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Request } from "../../wasm/requests.ts";
import type { Suite } from "../../wasm/suite-results.ts";
import { Action, SaveJson } from "../components/action.tsx";
import { Answer } from "../components/answer.tsx";
import { Columns } from "../components/columns.tsx";
import { NumberField, SelectField } from "../components/fields.tsx";
import { ManyRuns } from "../components/many-runs.tsx";
import { Prompt } from "../components/prompt.tsx";
import { FoldedOptions, Measures, Setting } from "../components/reading-options.tsx";
import { Sections } from "../components/sections.tsx";
import { type Way, waysOut } from "../components/ways-out.ts";
import { exampleCard, exampleSuite } from "../shared/examples.ts";
import { show } from "../shared/route.ts";
import { saveReport } from "../shared/saved-report.ts";
import { changeOf } from "../shared/settings.ts";
import { onBoard } from "../store/board-runs.ts";
import { showExample } from "../store/store.ts";
import { askOrThrow } from "../worker/bridge.ts";
import {
  baseline,
  chooseBaseline,
  openCell,
  problem,
  runNames,
  setSize,
  settings,
  sizeOf,
  suite,
  survey,
  unsized,
} from "./state.ts";
import { suiteCells, TableExports } from "./suite-table.tsx";

const INVITATION: [string, string] = [
  "Which numbers in the table are real?",
  "Paste a model card, or a table with a benchmark column. Or drop a folder for each model anywhere on this page.",
];

const TO_THE_BOARD: Way = { label: "Rank them as one benchmark", act: () => show("leaderboard") };

function Sizes(): JSX.Element | null {
  if (unsized.value.length === 0) return null;
  return (
    <fieldset class="sizes">
      <legend>Questions in each benchmark</legend>
      {unsized.value.map((name) => (
        <NumberField
          key={name}
          label={name}
          value={sizeOf(name)}
          set={(typed) => setSize(name, typed)}
        />
      ))}
    </fieldset>
  );
}

function Inputs(): JSX.Element {
  const form = { settings, problem: problem.value, ops: ["suite"] };
  const runs = onBoard.value.length > 0 ? runNames.value : [];
  const needsTotal = form.settings.typed.value.total || suite.latest.value?.benchmarks.length === 1;
  return (
    <>
      <ManyRuns
        form={form}
        survey={survey}
        name="the suite"
        placeholder={"Paste a model card or a table,\nor add a folder for each model."}
      />
      {runs.length > 1 && (
        <SelectField
          label="Baseline"
          choices={runs.map((run) => [run, run])}
          value={baseline.value || (runs[0] ?? "")}
          set={chooseBaseline}
        />
      )}
      <Measures form={form} survey={survey} />
      {needsTotal && <Setting form={form} name="total" />}
      <Sizes />
      <FoldedOptions form={form} />
    </>
  );
}

function Evidence({ found }: { found: Suite }): JSX.Element {
  const cells = useMemo(
    () => suiteCells(found, (run, benchmark) => openCell(found, run, benchmark)),
    [found],
  );
  const request = (): Request<"suite"> => ({ ...suite.asked.value, op: "suite" });
  const finding = (): Promise<Suite> =>
    askOrThrow({
      ...request(),
      options: { ...request().options, latex: true, csv: true, markdown_table: true },
    });
  const exports = (
    <div class="buttons">
      <TableExports finding={finding} />
      <Action act={() => saveReport(request())}>Download report</Action>
      <SaveJson name="suite" of={request}>
        Result as JSON
      </SaveJson>
      {found.runs.length > 1 && <span class="hint">Press a score to open its comparison.</span>}
    </div>
  );
  return (
    <Sections sections={found.view?.sections ?? []} cells={cells} after={{ suite: exports }} />
  );
}

export function SuiteTab(): JSX.Element {
  const isSlow = suite.isSlow.value;
  const isEmpty = onBoard.value.length === 0 && !isSlow;
  const found = isEmpty || problem.value ? null : suite.result.value;
  const own = problem.value?.code === "no_benchmarks" ? [TO_THE_BOARD] : [];
  const answer = (
    <>
      <Answer
        view={found?.view}
        problem={problem.value}
        isSlow={isSlow}
        survey={survey}
        ways={waysOut(problem.value, survey, { settings, ops: ["suite"] }, own)}
        queries={[suite]}
        choose={(choice) => survey.choose(changeOf(choice), problem.value, settings)}
        invitation={isEmpty ? INVITATION : undefined}
      />
      {isEmpty && (
        <div class="buttons">
          <Prompt kind="primary" act={() => showExample({ table: { text: exampleSuite() } })}>
            Try a synthetic suite
          </Prompt>
          <Prompt act={() => showExample({ table: { text: exampleCard() } })}>
            Try a synthetic model card
          </Prompt>
        </div>
      )}
    </>
  );
  return (
    <Columns kind="board" answer={answer} inputs={<Inputs />}>
      {found && <Evidence found={found} />}
    </Columns>
  );
}
