import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Request } from "../../wasm/requests.ts";
import type { Leaderboard } from "../../wasm/results.ts";
import type { Section, View } from "../../wasm/view.ts";
import { Action, SaveJson } from "../components/action.tsx";
import { Answer, Notes, Working } from "../components/answer.tsx";
import { Columns } from "../components/columns.tsx";
import { SelectField } from "../components/fields.tsx";
import { Prompt } from "../components/prompt.tsx";
import { Sections } from "../components/sections.tsx";
import { waysOut } from "../components/ways-out.ts";
import { download } from "../shared/download.ts";
import { exampleBattles, exampleBoard, exampleCosts } from "../shared/examples.ts";
import { kept } from "../shared/kept.ts";
import { isArriving } from "../shared/live.ts";
import { saveReport } from "../shared/saved-report.ts";
import { changeOf } from "../shared/settings.ts";
import { onBoard } from "../store/board-runs.ts";
import { showExample } from "../store/store.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { BoardInputs } from "./inputs.tsx";
import {
  against,
  board,
  draw,
  drawing,
  earlyNotes,
  openInCompare,
  problem,
  request,
  selected,
  settings,
  stopDrawing,
  survey,
  toggle,
} from "./state.ts";

const INVITATION: [string, string] = [
  "Which ranks are real?",
  "Paste a table with many runs, or drop their result files or folders anywhere on this page.",
];
const PICTURE_SIZES = [25, 50, 100, 200];
const NAME_COLUMN = 1;
const PRICED_RUNS: Record<string, [number, number]> = {
  large: [0.74, 2.4],
  thinking: [0.73, 5],
  medium: [0.66, 0.7],
  older: [0.56, 1.6],
  small: [0.5, 0.15],
  tiny: [0.36, 0.25],
};

/** How many of the leading runs the pictures show. */
const pictured = kept("pictured", 25);

/** The run at the `marked` place stands out in the chart of scores, however low it ranks. */
function cropped({ forest, grid, ...section }: Section, size: number, marked: number): Section {
  const top = <T,>(all: T[]): T[] => all.slice(0, size);
  const rows = forest?.rows
    .map((row, at) =>
      at === marked && section.id === "forest" ? { ...row, role: "b" as const } : row,
    )
    .filter(({ role }, at) => at < size || (at === marked && role === "b"));
  return {
    ...section,
    forest: forest && { ...forest, rows: rows ?? [] },
    grid: grid && { ...grid, labels: top(grid.labels), rows: top(grid.rows) },
  };
}

/** What the draws add goes last, where it moves nothing. */
function sectionsOf(view: View | undefined, size: number): Section[] {
  const all = view?.sections ?? [];
  const marked = all.find(({ id }) => id === "ranking")?.table?.marked_row ?? -1;
  const isLate = ({ id }: Section): number => Number(id === "stability");
  return all.toSorted((x, y) => isLate(x) - isLate(y)).map((it) => cropped(it, size, marked));
}

/** Scrolls the table alone, and only if its marked row is out of sight. */
function revealMarkedRow(): void {
  const row = document.querySelector('[data-section="ranking"] .marked');
  const table = row?.closest(".scroller");
  if (!row || !table) return;
  const [own, frame] = [row.getBoundingClientRect(), table.getBoundingClientRect()];
  if (own.top < frame.top || own.bottom > frame.bottom)
    table.scrollTop += own.top - frame.top - frame.height / 2;
}

function nameCell(text: string, column: number): ComponentChildren {
  if (column !== NAME_COLUMN) return text;
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={selected.value.includes(text)}
        onChange={() => toggle(text)}
      />
      {text}
    </label>
  );
}

function Downloads(): JSX.Element {
  // With the ticked run, as on the screen, and with all its draws.
  const whole = (): Request<"leaderboard"> => ({
    ...request.value,
    op: "leaderboard",
    options: { ...request.value?.options, against: against.value },
  });
  const finding = (): Promise<Leaderboard> => askOrThrow({ ...whole(), with: ["markdown"] });
  return (
    <div class="buttons">
      <Action kind="primary" act={() => saveReport(whole())}>
        Download report
      </Action>
      <Action
        act={async () =>
          download("STATISTICS.md", "text/markdown", (await finding()).markdown ?? "")
        }
      >
        Download Markdown
      </Action>
      <SaveJson name="board" of={() => ({ ...whole(), with: [] })}>
        Result as JSON
      </SaveJson>
    </div>
  );
}

function Drawing(): JSX.Element | null {
  const whole = request.value;
  const { of, fraction, isStopped } = drawing.value;
  if (!whole || of !== whole || fraction === 1) return null;
  if (!isStopped) return <Working label="Resampling…" fraction={fraction} stop={stopDrawing} />;
  return (
    <button type="button" onClick={() => draw(whole)}>
      Estimate stability
    </button>
  );
}

function UnderTheBoard({ found }: { found: Leaderboard }): JSX.Element {
  // Best first, so the first is the candidate.
  const picked = found.runs.map(({ run }) => run).filter((run) => selected.value.includes(run));
  // The better run is the candidate or, in a series, the later one.
  const [b, a] = found.progress ? picked.reverse() : picked;
  return (
    <div class="buttons">
      <button type="button" disabled={!a} onClick={() => a && b && openInCompare(a, b)}>
        Open the two in Compare
      </button>
      <div class="drawing">
        <span class="hint">Tick a run to set it against the rest, or two to compare them.</span>
        <Drawing />
      </div>
    </div>
  );
}

function PictureSize({ runs }: { runs: number }): JSX.Element | null {
  const sizes = [...PICTURE_SIZES.filter((size) => size < runs), runs];
  if (sizes.length === 1) return null;
  return (
    <SelectField
      label="The pictures show"
      choices={sizes.map((size) => [String(size), size === runs ? "All runs" : `The top ${size}`])}
      value={String(Math.min(pictured.value, runs))}
      set={(size) => {
        pictured.value = Number(size);
      }}
    />
  );
}

export function LeaderboardTab(): JSX.Element {
  const whole = request.value;
  const isEmpty = onBoard.value.length === 0 && !isArriving.value;
  // A board stays up while only its draws or its ticked run are being filled in.
  const isCurrent = drawing.value.of === whole && !isArriving.value;
  const latest = isCurrent ? board.latest.value : board.result.value;
  const found = isEmpty || problem.value ? null : latest;
  const view = found?.view;
  const size = pictured.value;
  const sections = useMemo(() => sectionsOf(view, size), [view, size]);
  const marked = sections.find(({ id }) => id === "ranking")?.table?.marked_row;
  useLayoutEffect(revealMarkedRow, [marked]);
  const isDrawn = sections.at(-1)?.id === "stability";
  const lateNotes = view?.notes.filter((it) => isDrawn && !earlyNotes.value.includes(it.message));
  const answer = (
    <>
      <Answer
        view={view && { ...view, notes: view.notes.filter((it) => !lateNotes?.includes(it)) }}
        awaitsAfterword
        problem={problem.value}
        isSlow={board.isSlow.value && !found}
        survey={survey}
        ways={waysOut(problem.value, survey, { settings, ops: ["leaderboard"] })}
        queries={[board]}
        choose={(choice) => survey.choose(changeOf(choice), problem.value, settings)}
        invitation={isEmpty ? INVITATION : undefined}
      />
      {isEmpty && (
        <div class="buttons">
          <Prompt kind="primary" act={() => showExample({ table: { text: exampleBoard() } })}>
            Try a synthetic board
          </Prompt>
          <Prompt act={() => showExample({ table: { text: exampleBattles(6, 60) } })}>
            Try battles
          </Prompt>
          <Prompt act={() => showExample({ table: { text: exampleCosts(PRICED_RUNS) } })}>
            Try one with costs
          </Prompt>
        </div>
      )}
    </>
  );
  return (
    <Columns kind="board" answer={answer} inputs={<BoardInputs />}>
      {found?.view && (
        <>
          <Downloads />
          <Sections
            sections={sections}
            cells={{ ranking: nameCell }}
            after={{
              ranking: <UnderTheBoard found={found} />,
              stability: <Notes notes={lateNotes ?? []} />,
              forest: <PictureSize runs={found.runs.length} />,
            }}
          />
        </>
      )}
    </Columns>
  );
}
