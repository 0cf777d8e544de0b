import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Evidence } from "../../wasm/results.ts";
import { Copy } from "../components/action.tsx";
import { Answer } from "../components/answer.tsx";
import { openingCells } from "../components/opening-cells.tsx";
import { Sections } from "../components/sections.tsx";
import { Ledger } from "../ledger/ledger.tsx";
import { everything, openSlice } from "../ledger/query.ts";
import { savedReport } from "../shared/saved-report.ts";
import { suiteCells, TableExports } from "../suite/suite-table.tsx";
import { RecordSection } from "./record.tsx";

const saved = savedReport?.ledger;
const ledger = signal(saved && saved.op !== "suite" ? { ...saved, op: saved.op } : null);

const query = signal(everything);

async function evidenceFor(question: string): Promise<Evidence | undefined> {
  return savedReport?.evidence.find(({ id }) => id === question);
}

export function ReportTab(): JSX.Element | null {
  if (!savedReport?.findings.view) return null;
  const { view, markdown } = savedReport.findings;
  const found = savedReport.findings;
  const isBoard = "pair_count" in found;
  const suite = !isBoard && "against" in found ? found : undefined;
  return (
    <div class={isBoard || suite ? "results report wide" : "results report"}>
      {"a" in found && (
        <p class="legend">
          <span data-run="A">A</span> {found.a.run} <span data-run="B">B</span> {found.b.run}
        </p>
      )}
      <Answer view={{ ...view, notes: [...view.notes, ...savedReport.notes] }} />
      <div class="buttons">
        {suite ? (
          <TableExports finding={async () => suite} />
        ) : (
          <Copy text={() => markdown ?? ""}>Copy as Markdown</Copy>
        )}
        {isBoard && savedReport.ledger && (
          <a class="button primary" href="#leaderboard">
            Compare two of these runs, or add your own
          </a>
        )}
      </div>
      <Sections
        sections={view.sections}
        cells={
          suite
            ? suiteCells(suite)
            : {
                where: openingCells(view.sections, "where", ({ value }) => openSlice(query, value)),
              }
        }
      />
      {savedReport.record && <RecordSection record={savedReport.record} />}
      {!isBoard && !suite && <Ledger analysis={ledger} query={query} evidenceFor={evidenceFor} />}
    </div>
  );
}
