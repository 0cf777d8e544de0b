import type { JSX } from "preact";
import { FoldedOptions, Measures, Setting } from "../components/reading-options.tsx";
import { analysis, offered, problem, settings } from "./state.ts";

export function CompareOptions(): JSX.Element {
  const form = { settings, problem: problem.value, ops: ["compare", "summarize"] };
  const inPoints = analysis.latest.value?.scores.printed_as !== "number";
  return (
    <>
      <Measures form={form} offered={offered.value} />
      <Setting form={form} name="total" />
      <Setting form={form} name="printed_margin" suffix={inPoints ? "points" : "in score"} />
      <FoldedOptions form={form} />
    </>
  );
}
