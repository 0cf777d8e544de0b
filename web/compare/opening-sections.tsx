// Compare's sections, in which a metric's row opens its own answer, and a slice's its questions.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Comparison, Summary } from "../../wasm/results.ts";
import type { Section } from "../../wasm/view.ts";
import { openingCells } from "../components/opening-cells.tsx";
import { Prompt } from "../components/prompt.tsx";
import { Sections } from "../components/sections.tsx";
import { openSlice } from "../ledger/query.ts";
import { CheckTheJudge } from "./judge-check.tsx";
import { ledgerQuery, openedMetric, openMetric, settings } from "./state.ts";

export function OpeningSections({ sections }: { sections: Section[] }): JSX.Element {
  const cells = useMemo(
    () => ({
      metrics: openingCells(sections, "metrics", openMetric),
      where: openingCells(sections, "where", ({ value }) => openSlice(ledgerQuery, value)),
    }),
    [sections],
  );
  return <Sections sections={sections} cells={cells} after={{ judge: <CheckTheJudge /> }} />;
}

/** Where there is a mean by question, and a table has columns that nothing has looked at. */
export function ScanButton({ found }: { found: Comparison | Summary }): JSX.Element | null {
  const { account } = "a" in found ? found.b : found;
  const canScan =
    account.unused_columns.length > 0 &&
    found.scores.estimand === "mean" &&
    found.judge === null &&
    !("a" in found && found.flips === null);
  if (!canScan || settings.typed.value.scan) return null;
  return (
    <Prompt act={() => settings.set({ scan: "yes" })}>
      {"a" in found ? "Find where it changed" : "Find where it is weak"}
    </Prompt>
  );
}

export function BackToMetrics(): JSX.Element | null {
  if (!openedMetric.value) return null;
  return (
    <p class="preset">
      <span>
        This is {openedMetric.value.metric} alone, with no correction for the other metrics.
      </span>
      <button type="button" onClick={() => openMetric(null)}>
        Back to all the metrics
      </button>
    </p>
  );
}
