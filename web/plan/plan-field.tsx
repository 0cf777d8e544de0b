// Ties a control to its field, and to the error that is about it.
import type { ComponentChildren, JSX } from "preact";
import type { Bound } from "../components/fields.tsx";
import { OptionField } from "../components/option-field.tsx";
import { inUse } from "./fields.ts";
import { fields, plan, shown, update } from "./state.ts";

export function bound(name: string): Bound {
  const problem = plan.problem.value;
  const isTrueGap = problem?.field === "delta" && fields.value.find === "margin";
  const isBlamed = name === (isTrueGap ? "true_gap" : problem?.field);
  return {
    value: shown(name),
    set: (value) => update({ [name]: value }),
    error: isBlamed ? problem?.message : undefined,
  };
}

/** An option's field, if the plan's choices put it to use. */
export function PlanField(props: {
  name: string;
  hint?: string;
  placeholder?: string;
  children?: ComponentChildren;
}): JSX.Element | null {
  const now = fields.value;
  if (!inUse(now)[props.name]) return null;
  return <OptionField op="power" isRate={now.score === "pass"} {...props} {...bound(props.name)} />;
}
