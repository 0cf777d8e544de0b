import type { JSX } from "preact";
import { placed } from "../components/answer.tsx";
import { ListField } from "../components/fields.tsx";
import { ItemList, ItemPickers } from "../components/item-list.tsx";
import { FoldedOptions, Measures, Setting } from "../components/reading-options.tsx";
import {
  addItems,
  board,
  contents,
  hasRunsOfItsOwn,
  items,
  PASTE_NAMES,
  pasted,
  reset,
  settings,
} from "./state.ts";

function Paste({
  name,
  placeholder,
}: {
  name: keyof typeof PASTE_NAMES;
  placeholder: string;
}): JSX.Element {
  const problem = board.problem.value;
  const isAtFault = problem?.file === PASTE_NAMES[name] && problem.severity !== "question";
  return (
    <ListField
      label={PASTE_NAMES[name]}
      placeholder={placeholder}
      value={pasted.value[name]}
      error={isAtFault ? placed({ ...problem, file: null }) : undefined}
      set={(text) => {
        pasted.value = { ...pasted.value, [name]: text };
      }}
    />
  );
}

export function BoardInputs(): JSX.Element {
  const form = { settings, problem: board.problem.value, ops: ["leaderboard"] };
  return (
    <div class="inputs">
      <div class="with-corner">
        <Paste name="table" placeholder={"Paste a table of scores,\nor add files and folders."} />
        <div class="buttons corner">
          <ItemPickers place="the board" take={addItems} />
          <button
            type="button"
            class="quiet"
            disabled={!hasRunsOfItsOwn.value}
            onClick={() => reset()}
          >
            Clear
          </button>
        </div>
        {items.value.length > 0 && <ItemList items={items.value} />}
      </div>
      <Paste
        name="own"
        placeholder={"Optional: paste your resolved ids\nto see where they would stand."}
      />
      <Measures form={form} offered={[contents.result.value?.measures ?? {}]} />
      <Setting form={form} name="total" />
      <Setting form={form} name="common" />
      <FoldedOptions form={form} />
    </div>
  );
}
