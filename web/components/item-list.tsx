import type { JSX } from "preact";
import type { Item } from "../shared/items.ts";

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
