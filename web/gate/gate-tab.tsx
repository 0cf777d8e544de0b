import type { JSX } from "preact";
import type { View } from "../../wasm/view.ts";
import * as compare from "../compare/state.ts";
import { Copy, Open, SaveJson } from "../components/action.tsx";
import { Answer, Notes, Prompt } from "../components/answer.tsx";
import { Sections } from "../components/sections.tsx";
import { askOrThrow } from "../worker/bridge.ts";
import { GateForm } from "./gate-form.tsx";
import { gate, gateLink, history, needsTwoRuns, openHistory, request, update } from "./state.ts";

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
    compare.show({ text: "18/20" }, {}, { name_a: "Synthetic run" });
  }
  function showPair(): void {
    update({ rule: "margin" });
    compare.showListExample();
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
    history.value = null;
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
  const asked = request.value;
  const queries = [compare.contents.a, compare.contents.b, gate];
  const isSlow = queries.some((query) => query.isSlow.value);
  const problem = asked ? gate.problem.value : compare.problem.value;
  const view = isSlow ? undefined : gate.result.value?.view;
  const finding = () => askOrThrow({ ...asked, op: "gate", with: ["markdown"] });
  return (
    <div class="columns">
      <div class="inputs">
        <GateForm />
      </div>
      <div class="results">
        {history.value?.view && <History view={history.value.view} />}
        <Answer
          view={view}
          problem={isSlow ? null : problem}
          isSlow={isSlow}
          queries={queries}
          choose={compare.settings.choose}
          invitation={asked ? undefined : invitation()}
        />
        <div class="buttons">
          {compare.filled.value.length === 0 && <Examples />}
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
        {view && <Sections sections={view.sections} />}
      </div>
    </div>
  );
}
