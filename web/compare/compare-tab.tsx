import type { JSX } from "preact";
import { followUp } from "../../wasm/requests.ts";
import { Action } from "../components/action.tsx";
import { Answer, Prompt } from "../components/answer.tsx";
import { Sections } from "../components/sections.tsx";
import { Ledger } from "../ledger/ledger.tsx";
import { planFrom, showInputs } from "../plan/state.ts";
import { exampleTable } from "../shared/examples.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { Exports } from "./exports.tsx";
import { CompareOptions } from "./options.tsx";
import { RunBox } from "./run-box.tsx";
import {
  analysis,
  contents,
  filled,
  problem,
  request,
  settings,
  show,
  showListExample,
  swap,
} from "./state.ts";

const INVITATION: [string, string] = [
  "Does B really beat A?",
  "Paste the tasks that each run resolved, or a table of scores. Or drop result files or whole " +
    "folders anywhere on this page: SWE-bench, lm-evaluation-harness, Inspect, promptfoo, " +
    "Terminal-Bench, Harbor, HELM, EvalPlus, tau-bench or LiveCodeBench.",
];

const queries = [contents.a, contents.b, analysis];

function Results(): JSX.Element {
  const isSlow = queries.some((query) => query.isSlow.value);
  const found = isSlow || problem.value ? null : analysis.result.value;
  const asked = request.value;
  const planInputs = found && "plan_inputs" in found ? found.plan_inputs : null;
  const isEmpty = filled.value.length === 0;
  return (
    <div class="results">
      <Answer
        view={found?.view}
        problem={isSlow ? null : problem.value}
        isSlow={isSlow}
        queries={queries}
        choose={settings.choose}
        invitation={isEmpty ? INVITATION : undefined}
      />
      {isEmpty && (
        <div class="buttons">
          <Prompt isPrimary act={showListExample}>
            Try two synthetic lists
          </Prompt>
          <Prompt act={() => show({ text: exampleTable() }, {}, {})}>Try a synthetic table</Prompt>
        </div>
      )}
      {found?.view && asked && (
        <>
          <Exports request={asked}>
            {"a" in found && found.readings.questions?.se != null && (
              <>
                <Action
                  act={() => planFrom(asked, found.scope === "clusters" ? "clusters" : "questions")}
                >
                  Plan from these runs
                </Action>
                {found.scope !== "clusters" && found.readings.clusters && (
                  <Action kind="quiet" act={() => planFrom(asked, "clusters")}>
                    Plan with their clusters
                  </Action>
                )}
              </>
            )}
          </Exports>
          <Sections
            sections={found.view.sections}
            after={{
              next: planInputs && (
                <button type="button" onClick={() => showInputs(planInputs)}>
                  Plan a benchmark that could decide it
                </button>
              ),
            }}
          />
        </>
      )}
      {asked && !problem.value && (
        <div hidden={!found}>
          <Ledger
            analysis={request}
            evidenceFor={(question) => askOrThrow(followUp(asked, "evidence", { question }))}
          />
        </div>
      )}
    </div>
  );
}

export function CompareTab(): JSX.Element {
  return (
    <div class="columns">
      <div class="inputs">
        <RunBox side="a" />
        <RunBox side="b" />
        <button
          type="button"
          class="swap"
          disabled={request.value?.op !== "compare"}
          onClick={swap}
        >
          Swap A and B
        </button>
        <CompareOptions />
      </div>
      <Results />
    </div>
  );
}
