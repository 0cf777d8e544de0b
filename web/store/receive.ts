// Files on their way into the store. The core says which belong together, and in what order.
import { failed } from "../../wasm/finding.ts";
import { ask } from "../worker/bridge.ts";
import { onBoard } from "./board-runs.ts";
import { bundleOf, type Found, type Item, itemsOf, together } from "./items.ts";
import { isFilled, labelOf, SIDES, type Side, type Source } from "./source.ts";
import { addSources, announce, edit, setItems, sourceOf, sources } from "./store.ts";

/** With no side, files go to whichever of A and B suits them. */
export type Place = Side | "pair" | "board";

function addTo({ id }: Source, added: Item[]): void {
  const { items, lost } = sourceOf(id);
  const stillLost = lost.filter((name) => !added.some((item) => item.name === name));
  edit(id, { items: together([...items, ...added]), lost: stillLost });
}

/** Gives back the items that no source was waiting for. */
function refill(items: Item[], place: Place): Item[] {
  const named = SIDES.find((side) => side === place);
  return items.filter((item) => {
    const waiting = sources.value.find(
      ({ id, lost }) => lost.includes(item.name) && id === (named ?? id),
    );
    if (waiting) addTo(waiting, [item]);
    return !waiting;
  });
}

/** The boxes that some groups of files go to: both for two runs, and else one. */
function sidesFor(groups: Item[][], place: Side | "pair"): Side[] {
  if (groups.length === 0) return [];
  if (place !== "pair") return [place];
  if (groups.length === 2) return SIDES;
  return isFilled(sourceOf("a")) && !sourceOf("a").example ? ["b"] : ["a"];
}

export async function receive(found: Found[], place: Place): Promise<void> {
  // Opened again, as a change to the store frees the files that it does not hold.
  const items = together(refill(itemsOf(found), place));
  if (items.length === 0) return;
  const near =
    place === "board" ? onBoard.value : (place === "pair" ? SIDES : [place]).map(sourceOf);
  const loaded = near.filter((source) => source.items.length > 0);
  const runs = [...loaded.map((source) => source.items), ...items.map((item) => [item])].map(
    (own) => ({
      name: own[0]?.name,
      ...bundleOf(own),
    }),
  );
  const alone = { groups: [[0]], notes: [] };
  const answer =
    runs.length === 1
      ? alone
      : await ask({ op: "arrange", runs, options: { loaded: loaded.length } });
  if (failed(answer)) throw new Error(answer.error.message);

  const groups = answer.groups.map((group) =>
    group.flatMap((at) => items[at - loaded.length] ?? []),
  );
  const fresh = groups.slice(loaded.length);
  const joins = loaded.flatMap((source, at) =>
    groups[at]?.[0] ? [{ source, added: groups[at] }] : [],
  );
  const sides = place === "board" ? [] : sidesFor(fresh, place);
  const replaced = sides.map(sourceOf).filter((source) => isFilled(source) && !source.example);
  const said = [
    ...joins.map(({ source, added }) => `${added[0]?.name} joined ${labelOf(source)}.`),
    ...(place === "pair" ? answer.notes.map(({ message }) => message) : []),
    ...replaced.map((source) => `${labelOf(source)} was replaced.`),
  ];
  announce(said.join(" "), () => {
    for (const { source, added } of joins) addTo(source, added);
    if (place === "board" && fresh.length > 0) addSources(fresh.map(together));
    for (const [at, side] of sides.entries())
      setItems(side, together(sides.length === 1 ? fresh.flat() : (fresh[at] ?? [])));
  });
}
