import type { JSX } from "preact";
import type { View } from "../../wasm/view.ts";
import { Action, Copy, Open, SaveJson } from "../components/action.tsx";
import { Answer, Notes } from "../components/answer.tsx";
import { Columns } from "../components/columns.tsx";
import { Prompt } from "../components/prompt.tsx";
import { Sections } from "../components/sections.tsx";
import { waysOut } from "../components/ways-out.ts";
import { download } from "../shared/download.ts";
import { showLists } from "../store/pair.ts";
import { showExample } from "../store/store.ts";
import * as subject from "../store/subject.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { GateForm } from "./gate-form.tsx";
import { otherRules } from "./other-rules.ts";
import { rules } from "./policy.ts";
import {
  choose,
  gate,
  gateLink,
  history,
  historyFile,
  isPolicy,
  needsTwoRuns,
  openHistory,
  problem,
  queries,
  settings,
  update,
} from "./state.ts";

function invitation(): [string, string] {
  if (isPolicy.value) {
    return [
      "Ship it or not?",
      "Give a run, or the previous one as A and the candidate as B. Then add a rule for each metric, or drop a settings file that has them. Every rule has to pass.",
    ];
  }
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
      <Prompt kind="primary" act={showCount}>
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
  const survey = subject.survey.value;
  const isSlow = gate.isSlow.value;
  const isEmpty = subject.isEmpty.value && !isSlow;
  const view = isSlow || isEmpty || problem.value ? undefined : gate.result.value?.view;
  const finding = () => askOrThrow({ ...gate.asked.value, op: "gate", with: ["markdown"] });
  const lacksRules = isPolicy.value && rules.value.length === 0 && !problem.value;
  async function savePolicy(): Promise<void> {
    const asked = gate.asked.value;
    const found = await askOrThrow({
      ...asked,
      op: "gate",
      options: { ...asked?.options, as_settings: true },
    });
    if ("settings" in found && found.settings)
      download("noisefloor.toml", "application/toml", found.settings);
  }
  const past = history.result.value?.view;
  const answer = (
    <>
      <Answer
        view={view}
        problem={isEmpty ? null : problem.value}
        isSlow={isSlow}
        survey={survey}
        ways={waysOut(
          problem.value,
          survey,
          { settings, ops: ["gate"] },
          otherRules(problem.value),
        )}
        queries={queries}
        choose={choose}
        invitation={
          isEmpty || lacksRules || (needsTwoRuns.value && !subject.hasTwoRuns.value)
            ? invitation()
            : undefined
        }
      />
      {isEmpty && (
        <div class="buttons">
          <Examples />
        </div>
      )}
    </>
  );
  return (
    <Columns answer={answer} inputs={<GateForm />}>
      <div class="buttons">
        {view && (
          <>
            <Copy kind="primary" text={async () => (await finding()).markdown ?? ""}>
              Copy as Markdown
            </Copy>
            {isPolicy.value && <Action act={savePolicy}>Download policy</Action>}
            <SaveJson name="gate" of={() => ({ ...gate.asked.value, op: "gate" })}>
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
