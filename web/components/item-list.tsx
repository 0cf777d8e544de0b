import type { JSX } from "preact";
import { arranged, type Item } from "../shared/items.ts";
import { FilePicker } from "./fields.tsx";

const MOST_SHOWN = 6;

export function ItemList({ items }: { items: Item[] }): JSX.Element {
  return (
    <ul class="items">
      {items.slice(0, MOST_SHOWN).map(({ name, isFolder, files }) => (
        <li key={files[0]?.id ?? name}>{isFolder ? `${name}/ (${files.length} files)` : name}</li>
      ))}
      {items.length > MOST_SHOWN && <li>… and {items.length - MOST_SHOWN} more</li>}
    </ul>
  );
}

/** The buttons that choose files or a folder for `place`. */
export function ItemPickers(props: { place: string; take: (items: Item[]) => void }): JSX.Element {
  async function take(files: File[]): Promise<void> {
    const found = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    props.take((await arranged(found)).items);
  }
  return (
    <>
      <FilePicker multiple text="Files" label={`Files for ${props.place}`} take={take} />
      <FilePicker folder text="Folder" label={`Folder for ${props.place}`} take={take} />
    </>
  );
}
