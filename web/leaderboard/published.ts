// A published board opens with its runs, read as they were when it was made.
import { declared } from "../../wasm/declarations.ts";
import { recall, remember } from "../shared/kept.ts";
import { savedReport } from "../shared/saved-report.ts";
import { typedFrom } from "../shared/settings.ts";
import { toTyped } from "../shared/typed-number.ts";
import { itemsOf } from "../store/items.ts";
import { addSources, edit, sources } from "../store/store.ts";
import { settings } from "./state.ts";

const NAME = "board.csv";

export function openPublishedBoard(): void {
  if (!savedReport?.ledger || !("pair_count" in savedReport.findings)) return;
  const { runs: [run] = [], options: { alpha, ...options } = {} } = savedReport.ledger;
  const [source] = run && "sources" in run ? run.sources : [];
  if (!source || !("text" in source)) return;
  const items = itemsOf([{ path: NAME, file: new File([source.text], NAME) }]);
  if (recall("published")) {
    const waiting = sources.value.find(({ lost }) => lost.includes(NAME));
    if (waiting) edit(waiting.id, { items, lost: [] });
    return;
  }
  remember("published", true);
  addSources([items]);
  settings.set({ confidence: toTyped(Number((1 - Number(alpha)).toPrecision(12)), "percent") });
  for (const [name, value] of Object.entries(options))
    settings.set({ [name]: typedFrom(value, declared(name, "leaderboard")) });
}
