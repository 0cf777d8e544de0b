import type { JSX } from "preact";
import { Action, Copy, Open, SaveJson } from "../components/action.tsx";
import { Answer, Working } from "../components/answer.tsx";
import { Columns } from "../components/columns.tsx";
import { Sections } from "../components/sections.tsx";
import { askOrThrow } from "../worker/bridge.ts";
import { PlanForm } from "./plan-form.tsx";
import { check, checked, openPlan, plan, planLink, planRequest, stopCheck } from "./state.ts";

export function PlanTab(): JSX.Element {
  const view = plan.result.value?.view;
  const problem = plan.problem.value;
  return (
    <Columns
      answer={<Answer view={view} problem={problem} isSlow={plan.isSlow.value} queries={[plan]} />}
      inputs={<PlanForm />}
    >
      <div class="buttons">
        <SaveJson
          kind="primary"
          name="plan"
          disabled={problem !== null}
          of={() => askOrThrow(planRequest())}
        >
          Download plan
        </SaveJson>
        <Copy disabled={problem !== null} text={planLink}>
          Copy link
        </Copy>
        <Action disabled={problem !== null || checked.value === 1} act={check}>
          Check this plan
        </Action>
        <Open text="Open a plan" open={openPlan} />
      </div>
      {(checked.value ?? 1) < 1 && (
        <Working label="Simulating the plan" fraction={checked.value} stop={stopCheck} />
      )}
      {view && <Sections sections={view.sections} />}
    </Columns>
  );
}
