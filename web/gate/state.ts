// The Gate tab's rule and history. Its runs are Compare's.
import { computed, signal } from "@preact/signals";
import { declared } from "../../wasm/declarations.ts";
import type { Finding } from "../../wasm/finding.ts";
import type { History } from "../../wasm/gate-results.ts";
import { followUp, type Options, type Request } from "../../wasm/requests.ts";
import * as compare from "../compare/state.ts";
import { live } from "../shared/live.ts";
import { linkTo, onLink, route } from "../shared/route.ts";
import { fromTyped } from "../shared/typed-number.ts";
import { askOrThrow } from "../worker/bridge.ts";

/** Links carry these names, in the units in which results are printed. */
const initial = { rule: "rate", min_rate: "90", max_width: "20", runs: "200", margin: "2" };

export type Fields = typeof initial;

export const fields = signal(initial);

export function update(changes: Partial<Fields>): void {
  fields.value = { ...fields.value, ...changes };
}

export const needsTwoRuns = computed(() =>
  ["margin", "no_regressions"].includes(fields.value.rule),
);

function optionsOf(now: Fields): Options {
  const printed_min_rate = fromTyped(now.min_rate.replace(/%\s*$/, ""), "number");
  if (now.rule === "margin") return { printed_margin: fromTyped(now.margin, "number") };
  if (now.rule === "no_regressions") return { no_regressions: true };
  if (now.rule !== "until_decided")
    return { printed_min_rate, printed_max_width: fromTyped(now.max_width, "number") };
  return { printed_min_rate, until_decided: true, runs: fromTyped(now.runs, "count") };
}

export const request = computed((): Request<"gate"> | null => {
  const analysis = route.value.tab === "gate" ? compare.request.value : null;
  const hasTwoRuns = analysis?.op === "compare";
  if (!analysis || (needsTwoRuns.value && !hasTwoRuns)) return null;
  const own = {
    ...compare.settings.options("gate", (name) => !declared(name, "compare")),
    printed_margin: null,
    b_alone: hasTwoRuns && !needsTwoRuns.value ? true : null,
  };
  return { ...followUp(analysis, "gate", { ...own, ...optionsOf(fields.value) }), with: ["view"] };
});

export const gate = live(() => request.value);

export const history = signal<(History & Finding) | null>(null);

/** A file that is no history leaves the one on show. */
export async function openHistory(file: File): Promise<void> {
  const options = { history: { name: file.name, text: await file.slice(0, 2 ** 24).text() } };
  history.value = await askOrThrow({ op: "history", options, with: ["view"] });
  location.hash = "gate";
}

export const gateLink = (): string => linkTo("gate", fields.value);

onLink("gate", (settings) => {
  fields.value = { ...initial, ...settings };
});
