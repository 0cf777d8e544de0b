import type { JSX } from "preact";
import type { View } from "../../wasm/view.ts";
import { Copy, Open, SaveJson } from "../components/action.tsx";
import { Answer, Notes, Prompt } from "../components/answer.tsx";
import { Columns } from "../components/columns.tsx";
import { Sections } from "../components/sections.tsx";
import { filled, hasTwoRuns, showLists, survey } from "../store/pair.ts";
import { showExample } from "../store/store.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { GateForm } from "./gate-form.tsx";
import {
  choose,
  gate,
  gateLink,
  history,
  historyFile,
  needsTwoRuns,
  openHistory,
  problem,
  queries,
  update,
} from "./state.ts";

function invitation(): [string, string] {
  const wanted = needsTwoRuns.value
    ? "This rule needs two runs: the previous one as A, and the candidate as B."
    : "Give a count such as 18/20, or any run that Compare reads.";
  return [
    "Ship it or not?",
    `${wanted} The gate passes, fails, or says how much more would decide it.`,
  ];
}

function Examples(): JSX.Element {
  function showCount(): void {
    update({ rule: "rate" });
    showExample({ a: { text: "18/20", name: "Synthetic run" } });
  }
  function showPair(): void {
    update({ rule: "margin" });
    showLists();
  }
  return (
    <>
      <Prompt isPrimary act={showCount}>
        Try a synthetic count
      </Prompt>
      <Prompt act={showPair}>Try two synthetic lists</Prompt>
    </>
  );
}

function History({ view }: { view: View }): JSX.Element {
  const close = (): void => {
    historyFile.value = null;
  };
  return (
    <section class="history" aria-label="History">
      <h2>{view.title}</h2>
      <p>{view.sentence}</p>
      <Notes notes={view.notes} />
      <button type="button" onClick={close}>
        Close the history
      </button>
      <Sections sections={view.sections} />
    </section>
  );
}

export function GateTab(): JSX.Element {
  const isSlow = queries.some((query) => query.isSlow.value);
  const isEmpty = filled.value.length === 0;
  const view = isSlow || isEmpty || problem.value ? undefined : gate.result.value?.view;
  const finding = () => askOrThrow({ ...gate.asked.value, op: "gate", with: ["markdown"] });
  const past = history.result.value?.view;
  const answer = (
    <>
      <Answer
        view={view}
        problem={problem.value}
        isSlow={isSlow}
        lost={survey.lost.value}
        queries={queries}
        choose={choose}
        invitation={isEmpty || (needsTwoRuns.value && !hasTwoRuns.value) ? invitation() : undefined}
      />
      {isEmpty && (
        <div class="buttons">
          <Examples />
        </div>
      )}
    </>
  );
  return (
    <Columns hasRuns answer={answer} inputs={<GateForm />}>
      <div class="buttons">
        {view && (
          <>
            <Copy kind="primary" text={async () => (await finding()).markdown ?? ""}>
              Copy as Markdown
            </Copy>
            <SaveJson name="gate" of={finding}>
              Result as JSON
            </SaveJson>
            <Copy kind="quiet" text={gateLink}>
              Copy link to this rule
            </Copy>
          </>
        )}
        <Open text="Open a history" open={openHistory} />
      </div>
      {past && <History view={past} />}
      {view && <Sections sections={view.sections} />}
    </Columns>
  );
}
