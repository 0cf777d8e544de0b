import type { JSX } from "preact";
import { type Analysis, followUp } from "../../wasm/requests.ts";
import type { Comparison, Summary } from "../../wasm/results.ts";
import { Action } from "../components/action.tsx";
import { Answer, Prompt } from "../components/answer.tsx";
import { Columns } from "../components/columns.tsx";
import { Sections } from "../components/sections.tsx";
import { Ledger } from "../ledger/ledger.tsx";
import { exampleTable } from "../shared/examples.ts";
import { follow } from "../shared/route.ts";
import { showLists } from "../store/pair.ts";
import { showExample } from "../store/store.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { CompareForm } from "./compare-form.tsx";
import { Exports } from "./exports.tsx";
import { LabelSample } from "./label-sample.tsx";
import { MoreExamples } from "./more-examples.tsx";
import { analysis, choose, ledgerQuery, problem, queries, survey } from "./state.ts";

const INVITATION: [string, string] = [
  "Does B really beat A?",
  "Paste the tasks that each run resolved, or a table of scores. Or drop result files or whole " +
    "folders anywhere on this page: SWE-bench, lm-evaluation-harness, Inspect, promptfoo, " +
    "Terminal-Bench, Harbor, HELM, EvalPlus, tau-bench or LiveCodeBench.",
];

function PlanButtons({ found, asked }: { found: Comparison; asked: Analysis }): JSX.Element | null {
  const isMean = found.scores.estimand === "mean" && !found.judge;
  const isPilot = isMean && found.readings.questions?.se != null;
  async function planFrom(scope: string): Promise<void> {
    // Bare totals give only a baseline and a size.
    if (!isPilot) return follow("plan", { from_runs: JSON.stringify(found.plan_inputs) });
    follow("plan", {
      from_pilot: JSON.stringify(await askOrThrow(followUp(asked, "pilot", { scope }))),
    });
  }
  if (!isPilot && !found.plan_inputs) return null;
  return (
    <>
      <Action act={() => planFrom(found.scope === "clusters" ? "clusters" : "questions")}>
        Plan from these runs
      </Action>
      {isMean && found.scope !== "clusters" && found.readings.clusters && (
        <Action kind="quiet" act={() => planFrom("clusters")}>
          Plan with their clusters
        </Action>
      )}
    </>
  );
}

/** A list of resolved tasks has no judge, and nor has a formula of anything but the scores. */
function mayBeJudged(found: Comparison | Summary): boolean {
  const { account } = "a" in found ? found.b : found;
  return (
    account.attempted === "recorded" &&
    found.class_scores.length === 0 &&
    ["mean", "win_rate"].includes(found.scores.estimand)
  );
}

export function CompareTab(): JSX.Element {
  const isSlow = queries.value.some((query) => query.isSlow.value);
  const isEmpty = survey.value.sources.value.length === 0;
  const found = isSlow || isEmpty || problem.value ? null : analysis.result.value;
  const asked = analysis.asked.value;

  const answer = (
    <>
      <Answer
        view={found?.view}
        problem={problem.value}
        isSlow={isSlow}
        lost={survey.value.lost.value}
        queries={queries.value}
        choose={choose}
        invitation={isEmpty ? INVITATION : undefined}
      />
      {isEmpty && (
        <div class="buttons">
          <Prompt isPrimary act={showLists}>
            Try two synthetic lists
          </Prompt>
          <Prompt act={() => showExample({ a: { text: exampleTable() } })}>
            Try a synthetic table
          </Prompt>
        </div>
      )}
      {isEmpty && <MoreExamples />}
    </>
  );
  return (
    <Columns hasRuns answer={answer} inputs={<CompareForm />}>
      {found?.view && asked && (
        <>
          <Exports request={asked}>
            {"a" in found && <PlanButtons found={found} asked={asked} />}
          </Exports>
          <Sections sections={found.view.sections} />
        </>
      )}
      {asked && !isEmpty && !problem.value && (
        <div hidden={!found}>
          <Ledger
            analysis={analysis.asked}
            query={ledgerQuery}
            evidenceFor={(question) => askOrThrow(followUp(asked, "evidence", { question }))}
          >
            {found && mayBeJudged(found) && <LabelSample asked={asked} />}
          </Ledger>
        </div>
      )}
    </Columns>
  );
}
