import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Request } from "../../wasm/requests.ts";
import type { Leaderboard } from "../../wasm/results.ts";
import type { Section } from "../../wasm/view.ts";
import { Action, SaveJson } from "../components/action.tsx";
import { Answer, Prompt, Working } from "../components/answer.tsx";
import { SelectField } from "../components/fields.tsx";
import { Sections } from "../components/sections.tsx";
import { saveReport } from "../report/saved.ts";
import { download } from "../shared/download.ts";
import { exampleBoard } from "../shared/examples.ts";
import { changeOf } from "../shared/settings.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { BoardInputs } from "./inputs.tsx";
import {
  board,
  draw,
  drawing,
  isBorrowing,
  openInCompare,
  request,
  reset,
  selected,
  settings,
  stopDrawing,
  toggle,
} from "./state.ts";

const INVITATION: [string, string] = [
  "Which ranks are real?",
  "Paste a table with many runs, or drop their result files or folders anywhere on this page.",
];
const PICTURE_SIZES = [25, 50, 100, 200];
const NAME_COLUMN = 1;

/** How many of the leading runs the pictures show. */
const pictured = signal(25);

function cropped({ forest, grid, ...section }: Section): Section {
  const top = <T,>(all: T[]): T[] => all.slice(0, pictured.value);
  return {
    ...section,
    forest: forest && { ...forest, rows: top(forest.rows) },
    grid: grid && { ...grid, labels: top(grid.labels), rows: top(grid.rows) },
  };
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

function Downloads({ whole }: { whole: Request<"leaderboard"> }): JSX.Element {
  const finding = (): Promise<Leaderboard> => askOrThrow({ ...whole, with: ["markdown"] });
  return (
    <div class="buttons">
      <Action kind="primary" act={() => saveReport(whole)}>
        Download report
      </Action>
      <Action
        act={async () =>
          download("STATISTICS.md", "text/markdown", (await finding()).markdown ?? "")
        }
      >
        Download Markdown
      </Action>
      <SaveJson name="board" of={finding}>
        Result as JSON
      </SaveJson>
    </div>
  );
}

function Drawing({ whole }: { whole: Request }): JSX.Element | null {
  const { of, fraction, isStopped } = drawing.value;
  if (of !== whole || fraction === 1) return null;
  if (!isStopped)
    return <Working label="Redrawing the benchmark…" fraction={fraction} stop={stopDrawing} />;
  return (
    <button type="button" onClick={() => draw(whole)}>
      Estimate stability
    </button>
  );
}

function UnderTheBoard({ found, whole }: { found: Leaderboard; whole: Request }): JSX.Element {
  // Best first, so the first is the candidate.
  const [b, a] = found.runs.map(({ run }) => run).filter((run) => selected.value.includes(run));
  return (
    <>
      <div class="buttons">
        <button type="button" disabled={!a} onClick={() => a && b && openInCompare(a, b)}>
          Open the two in Compare
        </button>
        <span class="hint">Tick a run to set it against the rest, or two to compare them.</span>
      </div>
      <Drawing whole={whole} />
    </>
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
  // A board stays up while only its draws or its ticked run are being filled in.
  const isSameBoard = drawing.value.of === whole;
  const found = isSameBoard ? board.latest.value : board.result.value;
  return (
    <div class="columns board">
      <BoardInputs />
      <div class="results">
        <Answer
          view={found?.view}
          problem={board.problem.value}
          isSlow={board.isSlow.value && !found}
          queries={[board]}
          choose={(choice) => settings.set(changeOf(choice))}
          invitation={whole ? undefined : INVITATION}
        />
        {(!whole || isBorrowing.value) && (
          <div class="buttons">
            {whole && (
              <span class="hint">These are Compare's runs and options, until you give others.</span>
            )}
            <Prompt isPrimary={!whole} act={() => reset(exampleBoard())}>
              Try a synthetic board
            </Prompt>
          </div>
        )}
        {found?.view && whole && (
          <>
            <Downloads whole={whole} />
            <Sections
              sections={found.view.sections.map(cropped)}
              cells={{ ranking: nameCell }}
              after={{
                ranking: <UnderTheBoard found={found} whole={whole} />,
                forest: <PictureSize runs={found.runs.length} />,
              }}
            />
          </>
        )}
      </div>
    </div>
  );
}
