// Tables whose rows open something: a metric's own answer, or a slice's questions.
import type { Choice, Section } from "../../wasm/view.ts";
import type { CellContent } from "./data-table.tsx";

/** Makes a button of the first cell of each row that `opens` something. */
export function openingCells(
  sections: Section[],
  id: string,
  open: (choice: Choice) => void,
): CellContent {
  const { opens, table } = sections.find((section) => section.id === id) ?? {};
  return (text, column, row) => {
    const choice = column === 0 && opens?.[table?.rows.indexOf(row) ?? -1];
    if (!choice) return text;
    return (
      <button type="button" class="link" onClick={() => open(choice)}>
        {text}
      </button>
    );
  };
}
