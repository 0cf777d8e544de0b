// How many of a fixed benchmark's tasks to run, given earlier runs on all of them.
import type { JSX } from "preact";
import type { PartPlan as Planned } from "../../wasm/fixed-results.ts";
import { Action } from "../components/action.tsx";
import { placed } from "../components/answer.tsx";
import { OptionField } from "../components/option-field.tsx";
import { download } from "../shared/download.ts";
import { kept } from "../shared/kept.ts";
import { live } from "../shared/live.ts";
import { listOf } from "../shared/settings.ts";
import { fromTyped } from "../shared/typed-number.ts";
import { askOrThrow } from "../worker/bridge.ts";

const fields = kept("part plan", { earlier: "", half_width: "5" });

const plan = live<"power">(() => {
  const earlier = listOf("earlier", fields.value.earlier);
  const half_width = fromTyped(fields.value.half_width, "percent");
  return earlier ? { op: "power", options: { earlier, half_width }, with: ["view"] } : null;
});

async function saveTasks(count: number): Promise<void> {
  const runs = [{ sources: [{ name: "Earlier runs", text: fields.value.earlier }] }];
  const { csv } = await askOrThrow({ op: "import", runs, options: { to_run: count } });
  download("noisefloor-tasks.txt", "text/plain", csv);
}

export function PartPlan(): JSX.Element {
  const found = plan.result.value as Planned | null;
  const bound = (name: keyof typeof fields.value) => ({
    name,
    value: fields.value[name],
    set(value: string): void {
      fields.value = { ...fields.value, [name]: value };
    },
  });
  return (
    <details class="section" data-section="part">
      <summary>Run only a part of a benchmark that others have run</summary>
      <OptionField op="power" hint="A table of runs on all the questions." {...bound("earlier")} />
      {fields.value.earlier && <OptionField op="power" isRate {...bound("half_width")} />}
      <p aria-live="polite" class={plan.problem.value ? "error" : undefined}>
        {plan.problem.value ? placed(plan.problem.value) : found?.sentence}
      </p>
      {found && <Action act={() => saveTasks(found.questions)}>Download the tasks to run</Action>}
    </details>
  );
}
