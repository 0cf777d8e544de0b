import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { ListField } from "../components/fields.tsx";
import { ItemPickers, itemNames } from "../components/item-list.tsx";
import { FoldedOptions, Measures, Setting, SourceColumns } from "../components/reading-options.tsx";
import { faultOf } from "../components/run-box.tsx";
import { isOnBoard, onBoard } from "../store/board-runs.ts";
import { boxName, isFilled, isSide, type Source } from "../store/source.ts";
import { clear, edit, setText, sourceOf, sources } from "../store/store.ts";
import { clearBoard, problem, settings, survey } from "./state.ts";

const MOST_SHOWN = 6;

function Columns({ source, title }: { source: Source; title: string }): JSX.Element {
  return <SourceColumns source={source} survey={survey} problem={problem.value} title={title} />;
}

function Paste({ id, placeholder }: { id: string; placeholder: string }): JSX.Element {
  const source = sourceOf(id);
  return (
    <ListField
      label={boxName(source)}
      placeholder={placeholder}
      value={source.text}
      error={faultOf(source, survey.problemIn(id), problem.value)}
      set={(text) => setText(id, text)}
    />
  );
}

/** Files, or one of Compare's runs, which may stay loaded without being on the board. */
function Loaded({ source }: { source: Source }): JSX.Element {
  const { id, run } = source;
  const name = run.name || itemNames(source).join(", ") || boxName(source);
  const isOn = isOnBoard(source);
  const error = isOn && faultOf(source, survey.problemIn(id), problem.value);
  return (
    <li>
      {isSide(id) ? (
        <label class="check">
          <input
            type="checkbox"
            aria-label={`Rank ${boxName(source)}`}
            checked={isOn}
            onChange={() => edit(id, { isOnBoard: !isOn })}
          />
          <span>
            {name}{" "}
            <span class="hint">
              from Compare{source.isRepeats && ", as repeats"}
              {run.tasks && ", with its own list of tasks"}
            </span>
          </span>
        </label>
      ) : (
        <span>{name}</span>
      )}
      <button type="button" class="quiet" aria-label={`Remove ${name}`} onClick={() => clear(id)}>
        Remove
      </button>
      {error && <p class="error">{error}</p>}
      {isOn && <Columns source={source} title="Columns" />}
    </li>
  );
}

function LoadedList(): JSX.Element | null {
  const showsAll = useSignal(false);
  const loaded = sources.value.filter(
    (source) => isFilled(source) && !["table", "own"].includes(source.id),
  );
  const shown = loaded.filter(
    ({ id, lost }, at) =>
      showsAll.value ||
      at < MOST_SHOWN ||
      lost.length > 0 ||
      survey.problem.value === (survey.problemIn(id) ?? false),
  );
  if (loaded.length === 0) return null;
  const showAll = (): void => {
    showsAll.value = true;
  };
  return (
    <ul class="loaded" aria-label="Loaded runs">
      {shown.map((source) => (
        <Loaded key={source.id} source={source} />
      ))}
      {shown.length < loaded.length && (
        <li>
          <button type="button" class="quiet" onClick={showAll}>
            Show {loaded.length - shown.length} more
          </button>
        </li>
      )}
    </ul>
  );
}

export function BoardInputs(): JSX.Element {
  const form = { settings, problem: problem.value, ops: ["leaderboard"] };
  return (
    <>
      <div class="with-corner">
        <Paste id="table" placeholder={"Paste a table of scores,\nor add files and folders."} />
        <ItemPickers
          place="board"
          name="the board"
          clear={onBoard.value.length > 0 ? clearBoard : undefined}
        />
        <Columns source={sourceOf("table")} title="Columns" />
        <LoadedList />
      </div>
      <Paste
        id="own"
        placeholder={"Optional: paste your resolved ids\nto see where they would stand."}
      />
      <Columns source={sourceOf("own")} title="Columns of your run" />
      <Measures form={form} survey={survey} />
      <Setting form={form} name="total" />
      <Setting form={form} name="common" />
      <FoldedOptions form={form} />
    </>
  );
}
