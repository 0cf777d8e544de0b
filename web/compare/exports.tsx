import type { JSX, RenderableProps } from "preact";
import { type Analysis, followUp } from "../../wasm/requests.ts";
import { Action, Copy, SaveJson } from "../components/action.tsx";
import { download } from "../shared/download.ts";
import { saveReport } from "../shared/saved-report.ts";
import { filled } from "../store/pair.ts";
import { boardPicks } from "../store/subject.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { linkWithRuns } from "./state.ts";

/** Each asks afresh, so that nothing stale can be saved. */
export function Exports({
  request,
  hasScores,
  children,
}: RenderableProps<{ request: Analysis; hasScores: boolean }>): JSX.Element {
  const isPasted = !boardPicks.value && filled.value.every(({ items }) => items.length === 0);
  const finding = () => askOrThrow({ ...request, with: ["markdown"] });
  async function saveScores(): Promise<void> {
    const { csv } = await askOrThrow(followUp(request, "import"));
    download("noisefloor-scores.csv", "text/csv", csv);
  }
  return (
    <div class="buttons">
      <Copy kind="primary" text={async () => (await finding()).markdown ?? ""}>
        Copy as Markdown
      </Copy>
      <Action act={() => saveReport(request)}>Download report</Action>
      {children}
      <SaveJson name="result" of={() => ({ ...request, with: [] })}>
        Result as JSON
      </SaveJson>
      {hasScores && (
        <Action kind="quiet" act={saveScores}>
          Scores as CSV
        </Action>
      )}
      {isPasted && (
        <Copy kind="quiet" text={linkWithRuns}>
          Copy link with the pasted runs
        </Copy>
      )}
    </div>
  );
}
