// What the Plan tab holds, and the request that it makes.
import { computed, signal } from "@preact/signals";
import type { PlanInputs } from "../../wasm/plan-results.ts";
import { followUp, type Options, type Request, type Subject } from "../../wasm/requests.ts";
import { live } from "../shared/live.ts";
import { linkTo, onLink } from "../shared/route.ts";
import { inSlices } from "../shared/slices.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { type Fields, fieldsOf, initial, isSupplied, optionsOf, typedIn } from "./fields.ts";

export const fields = signal(initial);

/** A field that is changed no longer follows the pilot. */
export function update(changes: Record<string, string>): void {
  const supplied = fields.value.supplied.split(",").filter((name) => !(name in changes));
  fields.value = { ...fields.value, supplied: supplied.join(), ...changes };
}

/** What a field shows: as typed, or as the plan has it from the pilot. */
export function shown(name: string): string {
  const now = fields.value;
  const used = isSupplied(now, name) ? (plan.latest.value?.inputs[name] ?? null) : null;
  return used === null ? (now[name] ?? "") : typedIn(name, used, now.score);
}

export function dropPilot(): void {
  update({
    ...Object.fromEntries(Object.keys(initial).map((name) => [name, shown(name)])),
    pilot: "",
    supplied: "",
  });
}

/** The simulation of the plan as the fields stood. Any change to them leaves it behind. */
const simulation = signal<{ of: Fields; fraction: number; options?: Options } | null>(null);

/** How much of the check of the plan on show is done, if one was started. */
export const checked = computed(() =>
  simulation.value?.of === fields.value ? simulation.value.fraction : undefined,
);

export async function check(): Promise<void> {
  const of = fields.value;
  const runUntil = (until: number): Promise<{ draws: number }> =>
    askOrThrow({ op: "check", options: { ...optionsOf(of), until } });
  const { draws } = await runUntil(0);
  simulation.value = { of, fraction: 0 };
  await inSlices(draws, async (until) => {
    await runUntil(until);
    if (checked.peek() === undefined) return false;
    simulation.value = { of, fraction: until / draws };
    return true;
  });
}

export function stopCheck(): void {
  simulation.value = null;
}

export function planRequest(): Request<"power"> {
  const checking = checked.value === 1 && { check: true, ...simulation.value?.options };
  return { op: "power", options: { ...optionsOf(fields.value), ...checking }, with: ["view"] };
}

function open(opened: Fields): void {
  fields.value = opened;
  location.hash = "plan";
}

export const showInputs = (inputs: PlanInputs): void => open(fieldsOf(inputs));

/** The gap stays the user's own. A graded score has no usual one, so its plan starts from a size. */
export async function planFrom(comparison: Subject, scope: string): Promise<void> {
  const pilot = await askOrThrow(followUp(comparison, "pilot", { scope }));
  const estimates = pilot.estimates.filter(({ name }) => name !== "run_icc");
  const inputs: PlanInputs = Object.fromEntries(estimates.map(({ name, value }) => [name, value]));
  if (pilot.cluster_sizes) inputs.cluster_sizes = pilot.cluster_sizes;
  const size = "variance" in inputs && { n: pilot.questions };
  const opened = fieldsOf(
    { ...inputs, ...size, score_direction: pilot.direction },
    pilot,
    Object.keys(inputs),
  );
  const { score, delta } = fields.value;
  open({ ...opened, ...(score === opened.score && { delta }) });
}

/** A file that is no plan leaves the form as it was. */
export async function openPlan(file: File): Promise<void> {
  const options = { plan: { name: file.name, text: await file.text() } };
  const saved = await askOrThrow({ op: "power", options });
  open(fieldsOf(saved.inputs, saved.pilot ?? undefined, saved.pilot?.supplied));
  if (!saved.check) return;
  const { draws, seed } = saved.check;
  simulation.value = { of: fields.value, fraction: 1, options: { draws, seed } };
}

export const planLink = (): string => linkTo("plan", fields.value);

onLink("plan", (settings) => {
  fields.value = { ...initial, ...settings };
});

export const plan = live(planRequest);
