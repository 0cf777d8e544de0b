import type { JSX } from "preact";
import { declared } from "../../wasm/declarations.ts";
import type { Problem } from "../../wasm/finding.ts";
import { Action, Copy, Open, SaveJson } from "../components/action.tsx";
import { Answer, Working } from "../components/answer.tsx";
import { Columns } from "../components/columns.tsx";
import { Sections } from "../components/sections.tsx";
import { toField, type Way } from "../components/ways-out.ts";
import { blamedFor } from "../shared/settings.ts";
import { gapsFor, initial, USUAL_REPEAT_CORRELATION } from "./fields.ts";
import { PartPlan } from "./part-plan.tsx";
import { PlanForm } from "./plan-form.tsx";
import {
  check,
  checked,
  choose,
  fieldFor,
  fields,
  openPlan,
  plan,
  planLink,
  planRequest,
  problem as refusal,
  stopCheck,
  update,
} from "./state.ts";

/** Each field that is blamed can be put back as it was at first, or else gone to. */
function waysOut(problem: Problem | null): Way[] {
  if (problem?.severity !== "error" || problem.code === "cancelled") return [];
  if (problem.choices.length > 0) return [];
  const now = fields.value;
  if (problem.field === "repeat_correlation" && !now.repeat_correlation?.trim()) {
    const borrow = (): void => update({ repeat_correlation: USUAL_REPEAT_CORRELATION });
    const label = `Plan with ${USUAL_REPEAT_CORRELATION}`;
    return [{ label, act: borrow }, ...toField(problem.field, ["power"])];
  }
  const usual: Record<string, string> = { ...initial, ...gapsFor(now.score, initial) };
  const ways = blamedFor(problem).flatMap((option): Way[] => {
    const name = fieldFor(option);
    const [first, label] = [usual[name], declared(option, "power")?.field?.label];
    if (first === undefined || now[name] === first) return toField(option, ["power"]);
    const words = first ? `Put “${label}” back to ${first}` : `Empty “${label}”`;
    return [{ label: words, act: () => update({ [name]: first }) }];
  });
  const restart = (): void => {
    fields.value = initial;
  };
  return ways.length > 0 ? ways : [{ label: "Start the plan afresh", act: restart }];
}

export function PlanTab(): JSX.Element {
  const view = plan.result.value?.view;
  const problem = refusal.value;
  return (
    <Columns
      answer={
        <Answer
          view={view}
          problem={problem}
          isSlow={plan.isSlow.value}
          queries={[plan]}
          choose={choose}
          ways={waysOut(problem)}
        />
      }
      inputs={<PlanForm />}
    >
      <div class="buttons">
        <SaveJson kind="primary" name="plan" disabled={problem !== null} of={planRequest}>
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
      <PartPlan />
    </Columns>
  );
}
