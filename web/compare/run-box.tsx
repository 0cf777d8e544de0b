import type { JSX } from "preact";
import type { Problem } from "../../wasm/finding.ts";
import type { Side as RunSummary } from "../../wasm/results.ts";
import { placed } from "../components/answer.tsx";
import { type Choices, ListField, SelectField } from "../components/fields.tsx";
import { ItemList, ItemPickers } from "../components/item-list.tsx";
import {
  analysis,
  type Box,
  boxes,
  contents,
  editBox,
  emptyBox,
  isFilled,
  loneSide,
  NO_RUN,
  pasteName,
  problem,
  replaceBox,
  type Side,
  settings,
} from "./state.ts";

const PLACEHOLDERS: Record<Side, string> = {
  a: "The baseline. Paste resolved ids,\na table, or a count such as 17/20.",
  b: "The candidate. Leave it empty\nto look at A alone.",
};

function isAbout(side: Side, { file }: Problem): boolean {
  const { items } = boxes.value[side];
  if (items.length === 0) return file === pasteName(side);
  return items.some(({ name }) => file === name || file?.startsWith(`${name}/`));
}

/** The runs that a box stands for: its own, or both if it holds both. */
function rolesOf(side: Side): Side[] {
  const holdsSeveral = (contents[side].result.value?.runs.length ?? 0) > 1;
  return loneSide.value === side && holdsSeveral ? ["a", "b"] : [side];
}

function summaryOf(role: Side, roles: Side[]): RunSummary | undefined {
  // A card stays through a slow answer while its name is being typed.
  const isRenaming = document.activeElement?.closest(".card");
  const found = (isRenaming ? analysis.latest : analysis.result).value;
  if (!found) return undefined;
  if ("a" in found) return found[role];
  return role === roles[0] ? found : undefined;
}

function Card({ role, run }: { role: Side; run: RunSummary }): JSX.Element {
  const { format, metric, summary, notes } = run.account;
  return (
    <div class="card" data-run={role.toUpperCase()}>
      <input
        type="text"
        aria-label={`Name of ${role.toUpperCase()}`}
        spellcheck={false}
        value={settings.typed.value[`name_${role}`] ?? ""}
        placeholder={run.run}
        onInput={(event) => settings.set({ [`name_${role}`]: event.currentTarget.value })}
      />
      <p>{[format, metric, summary].filter(Boolean).join(" · ")}</p>
      {notes.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
    </div>
  );
}

function RunPicker({
  side,
  role,
  roles,
}: {
  side: Side;
  role: Side;
  roles: Side[];
}): JSX.Element | null {
  const runs = contents[side].result.value?.runs ?? [];
  if (runs.length < 2) return null;
  const holdsBoth = roles.length === 2;
  const choices: Choices = runs.map(({ run }) => [run, run]);
  choices.unshift(["", holdsBoth && runs.length === 2 ? "In order" : "Choose…"]);
  if (holdsBoth && role === "b") choices.push([NO_RUN, "None: look at A alone"]);
  return (
    <SelectField
      label={`${role.toUpperCase()} is`}
      choices={choices}
      value={settings.typed.value[`model_${role}`] ?? ""}
      set={(value) => settings.set({ [`model_${role}`]: value, [`name_${role}`]: "" })}
    />
  );
}

function Items({ side, box, error }: { side: Side; box: Box; error?: string }): JSX.Element {
  return (
    <div class="field">
      <b>{pasteName(side)}</b>
      <ItemList items={box.items} />
      {box.items.length > 1 && box.join !== "apart" && (
        <label class="check">
          <input
            type="checkbox"
            checked={box.join === "repeats"}
            onChange={(event) =>
              editBox(side, { join: event.currentTarget.checked ? "repeats" : "together" })
            }
          />
          These are repeats of one run
        </label>
      )}
      {error && <p class="error">{error}</p>}
    </div>
  );
}

export function RunBox({ side, placeholder }: { side: Side; placeholder?: string }): JSX.Element {
  const box = boxes.value[side];
  const letter = side.toUpperCase();
  const fault = problem.value;
  const isAtFault = fault && fault.severity !== "question" && isAbout(side, fault);
  const error = isAtFault
    ? placed(box.items.length > 0 ? fault : { ...fault, file: null })
    : undefined;
  const roles = rolesOf(side);

  /** Typing edits a run. Pasting over the whole of it, or emptying the box, replaces it. */
  function setText(text: string): void {
    const keepsAnEnd =
      text.startsWith(box.text.slice(0, 200)) || text.endsWith(box.text.slice(-200));
    const isEdit = text !== "" && (Math.abs(text.length - box.text.length) <= 1 || keepsAnEnd);
    (isEdit ? editBox : replaceBox)(side, { text });
  }

  return (
    <div class="run-box" data-side={side}>
      {box.items.length > 0 ? (
        <Items side={side} box={box} error={error} />
      ) : (
        <ListField
          label={pasteName(side)}
          rows={5}
          placeholder={placeholder ?? PLACEHOLDERS[side]}
          value={box.text}
          set={setText}
          error={error}
        />
      )}
      <div class="buttons corner">
        <ItemPickers place={letter} take={(items) => replaceBox(side, { items })} />
        <button
          type="button"
          class="quiet"
          aria-label={`Clear ${letter}`}
          disabled={!isFilled(box)}
          onClick={() => replaceBox(side, box.items.length > 0 ? { items: [] } : emptyBox)}
        >
          Clear
        </button>
      </div>
      {roles.map((role) => {
        const run = isFilled(box) ? summaryOf(role, roles) : undefined;
        return (
          <div key={role}>
            <RunPicker side={side} role={role} roles={roles} />
            {run && <Card role={role} run={run} />}
          </div>
        );
      })}
    </div>
  );
}
