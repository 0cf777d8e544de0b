// The Gate tab's rule and history, and which of runs A and B it judges.
import { computed, effect, untracked } from "@preact/signals";
import { declared } from "../../wasm/declarations.ts";
import type { TwoRunGate } from "../../wasm/gate-results.ts";
import { type Analysis, followUp, type Options, type Request } from "../../wasm/requests.ts";
import type { Choice } from "../../wasm/view.ts";
import { kept } from "../shared/kept.ts";
import { live, WAIT } from "../shared/live.ts";
import { fractionQuestion, takenAsTyped } from "../shared/percent.ts";
import { isShowing, linkTo, onLink, show } from "../shared/route.ts";
import { changeOf, optionsOf, those } from "../shared/settings.ts";
import { settingsOf } from "../shared/tab-settings.ts";
import { type Scale, Thresholds } from "../shared/thresholds.ts";
import { fromTyped, toTyped } from "../shared/typed-number.ts";
import { readsEveryMetric } from "../store/every-metric.ts";
import * as pair from "../store/pair.ts";
import type { Side } from "../store/source.ts";
import * as judgedRuns from "../store/subject.ts";
import { problemOf } from "../store/survey.ts";
import { askOrThrow } from "../worker/bridge.ts";
import * as policy from "./policy.ts";

/** Links carry these names, and the thresholds' in the units in which results are printed. */
const initial = { rule: "rate", runs: "200", judge: "b", state: "finished" };
export type Fields = typeof initial;

export const fields = kept("gate", initial);
export const thresholds = new Thresholds("gate", { min_rate: "90", max_width: "20", margin: "2" });
export const settings = settingsOf("gate", judgedRuns.reading);

export function update(changes: Partial<Fields>): void {
  fields.value = { ...fields.value, ...changes };
}

export const isPolicy = computed(() => fields.value.rule === "policy");
effect(() => {
  readsEveryMetric.value = isPolicy.value && isShowing("gate");
});

export const needsTwoRuns = computed(() =>
  ["margin", "no_regressions", "alarm"].includes(fields.value.rule),
);

const isRunning = computed(
  () => fields.value.rule === "margin" && fields.value.state === "running",
);

/** The run that a rule for one run judges. */
export const judged = computed((): Side => {
  if (!judgedRuns.hasTwoRuns.value) return pair.loneRole.value;
  return fields.value.judge === "a" ? "a" : "b";
});

/** B is yet to be launched, so all that the gate can give is the order to launch it in. */
const awaitsCandidate = computed(
  () => isRunning.value && !judgedRuns.hasTwoRuns.value && judged.value === "a",
);

const subject = computed(() => {
  if (!isShowing("gate")) return WAIT;
  return judgedRuns.survey.value.whenRead(() => {
    if (isPolicy.value && judgedRuns.hasTwoRuns.value) return judgedRuns.comparison();
    if (!needsTwoRuns.value || awaitsCandidate.value) return judgedRuns.summaryOf(judged.value);
    return judgedRuns.hasTwoRuns.value ? judgedRuns.comparison() : null;
  });
});

const scaleQuery = live<"scale">(() =>
  isPolicy.value
    ? null
    : subject.value &&
      followUp(subject.value, "scale", isRunning.value ? { allow_incomplete: true } : {}),
);
export const scale = computed((): Scale => scaleQuery.latest.value?.scores.printed_as ?? "percent");

/** The options that have no field, as these runs or this rule have no use for them. */
export const unusedLimits = computed((): string[] => {
  const hasCost = Boolean(scaleQuery.latest.value?.scores.cost);
  const isOfUse = {
    max_cost: hasCost,
    max_cost_ratio: hasCost && needsTwoRuns.value,
    seed: isRunning.value,
    order: isRunning.value,
    answers_per_question: fields.value.rule === "alarm",
  };
  return Object.entries(isOfUse).flatMap(([name, is]) =>
    is || settings.typed.value[name] ? [] : name,
  );
});

function ruleOptions(): Options {
  const { rule, runs } = fields.value;
  const typed = (name: string): number | string =>
    fromTyped(thresholds.get(scale.value, name).replace(/%\s*$/, ""), "number");
  if (awaitsCandidate.value) return { print_order: true };
  if (rule === "margin")
    return { printed_margin: typed("margin"), until_decided: isRunning.value || undefined };
  if (rule === "no_regressions" || rule === "alarm") return { [rule]: true };
  const printed_min_rate = typed("min_rate");
  if (rule !== "until_decided") return { printed_min_rate, printed_max_width: typed("max_width") };
  return { printed_min_rate, until_decided: true, runs: fromTyped(runs, "count") };
}

/** About a threshold of the rule that looks like a fraction. */
const unitQuestion = computed(() => {
  if (!scaleQuery.latest.value || scale.value !== "percent" || needsTwoRuns.value) return null;
  const isInRule = (name: string): boolean => name !== "max_width" || fields.value.rule === "rate";
  const labelOf = (name: string): string => declared(name, "gate")?.field?.label ?? name;
  return fractionQuestion(those(thresholds.typed.value.percent, isInRule), labelOf);
});

function policyRequest(runs: Analysis): Request<"gate"> | null {
  const rules = policy.rules.value.map(policy.asTaken);
  if (rules.length === 0) return null;
  const options = { ...optionsOf(settings.own.value, "gate"), rules };
  return { ...followUp(runs, "gate", options), with: ["view"] };
}

export const gate = live<"gate">(() => {
  if (!subject.value) return subject.value;
  if (isPolicy.value) return policyRequest(subject.value);
  if (scaleQuery.isPending.value) return WAIT;
  if (!scaleQuery.latest.value || unitQuestion.value) return null;
  const order = those(settings.typed.value, (name) => name === "order");
  const options = { ...optionsOf({ ...settings.own.value, ...order }, "gate"), ...ruleOptions() };
  return { ...followUp(subject.value, "gate", options), with: ["view"] };
});

export const queries = [scaleQuery, gate];
const refusal = problemOf(() => judgedRuns.survey.value, queries);
export const policyResult = computed(() =>
  gate.latest.value?.rule === "policy" ? gate.latest.value : undefined,
);
const floorQuestion = computed(() =>
  isPolicy.value ? policy.floorQuestion(policyResult.value) : null,
);
export const problem = computed(() => refusal.value ?? floorQuestion.value ?? unitQuestion.value);

export function choose(choice: Choice): void {
  const ofPolicy = policyResult.value?.rules.find((it) => it.decision.doubts.length > 0);
  const { a, decision } = (ofPolicy ?? gate.latest.value ?? {}) as Partial<TwoRunGate>;
  const isOfOrder =
    decision?.doubts.some(({ code }) => code === "runs_reversed") && choice.option === "model_a";
  if (floorQuestion.value && problem.value === floorQuestion.value)
    policy.changeRule(floorQuestion.value.place, { figure: choice.value });
  else if (problem.value && problem.value === unitQuestion.value)
    thresholds.set("percent", choice.option ?? "", choice.value);
  else if (isOfOrder && choice.value !== a?.run) judgedRuns.swap();
  else judgedRuns.choose(changeOf(choice), problem.value, settings, judged.value);
}

/** The rule that a settings file last put in the fields, where the user may then change it. */
const adopted = kept("gate rule from file", "{}");

// The fields always hold a whole rule, whose defaults would otherwise override the file's.
effect(() => {
  const { query, fromFile } = judgedRuns.survey.value;
  if (!query.latest.value) return;
  const { min_rate, max_width, margin, no_regressions, alarm, until_decided, runs } =
    fromFile.value;
  const levels = { min_rate, max_width, margin };
  const rules = policy.rulesIn(fromFile.value);
  const said = JSON.stringify({
    ...levels,
    no_regressions,
    alarm,
    until_decided,
    runs,
    ...(rules.length > 0 && { rules }),
  });
  if (said === adopted.peek()) return;
  untracked(() => {
    adopted.value = said;
    for (const [name, value] of Object.entries(levels)) {
      if (typeof value !== "number") continue;
      thresholds.set("number", name, toTyped(value, "number"));
      thresholds.set(
        "percent",
        name,
        takenAsTyped({ [name]: toTyped(value, "percent") })[name] ?? "",
      );
    }
    if (runs !== undefined) update({ runs: String(runs) });
    if (rules.length > 0) {
      policy.rules.value = rules;
      update({ rule: "policy" });
    } else if (no_regressions) update({ rule: "no_regressions" });
    else if (alarm) update({ rule: "alarm" });
    else if (margin !== undefined)
      update({ rule: "margin", state: until_decided ? "running" : "finished" });
    else if (until_decided) update({ rule: "until_decided" });
    else if ((min_rate ?? max_width) !== undefined) update({ rule: "rate" });
  });
});

export const historyFile = kept<{ name: string; text: string } | null>("history", null);
export const history = live<"history">(
  () =>
    historyFile.value && { op: "history", options: { history: historyFile.value }, with: ["view"] },
);

/** A file that is no history leaves the one on show. */
export async function openHistory(file: File): Promise<void> {
  const opened = { name: file.name, text: await file.slice(0, 2 ** 24).text() };
  await askOrThrow({ op: "history", options: { history: opened } });
  historyFile.value = opened;
  show("gate");
}

export const gateLink = (): string =>
  linkTo("gate", {
    ...fields.value,
    ...(isPolicy.value && { rules: JSON.stringify(policy.rules.value) }),
    ...thresholds.forLink(scale.value),
    ...settings.own.value,
    ...(judgedRuns.boardPicks.value ? judgedRuns.reading.typed.value : pair.forLink()),
  });

onLink(
  "gate",
  ({
    rule = initial.rule,
    runs = initial.runs,
    judge = initial.judge,
    state = initial.state,
    rules,
    ...given
  }) => {
    if (rule === "policy") policy.rules.value = policy.rulesInLink(rules);
    judgedRuns.pickFromBoard(null);
    fields.value = { rule, runs, judge, state };
    settings.own.value = pair.openLink(thresholds.open(given));
  },
);
