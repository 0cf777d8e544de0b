// What each of a tab's sources holds, or the question that it raises.
import { batch, computed, effect, type ReadonlySignal, untracked } from "@preact/signals";
import { failed, type Problem } from "../../wasm/finding.ts";
import type { Request } from "../../wasm/requests.ts";
import type { OptionValues, ReadTable } from "../../wasm/results.ts";
import { type Live, live, WAIT, whileArriving } from "../shared/live.ts";
import { isShowing } from "../shared/route.ts";
import {
  type Editable,
  isOfSource,
  listOf,
  merged,
  type Typed,
  those,
} from "../shared/settings.ts";
import { ask } from "../worker/bridge.ts";
import { awaitsReading, dropRefused } from "./carry-over.ts";
import { ALL_METRICS, readsEveryMetric } from "./every-metric.ts";
import { columnsOf, holds, inputOf, type Source } from "./source.ts";
import { say } from "./store.ts";

/** Stands for a column's name, to say that none has the role. */
export const NO_COLUMN = "(none)";

/** Sources whose tables have one header, and are read in one way. */
export interface TableGroup {
  sources: Source[];
  table: ReadTable;
  /** They cannot be read yet, so the table has only the roles that the user gave. */
  isOpenQuestion: boolean;
}

export interface Survey {
  sources: ReadonlySignal<Source[]>;
  query: Live<"runs">;
  /** The names of the runs in a source. */
  runsIn(id: string): string[];
  problemIn(id: string): Problem | null;
  /** Whether it has been read, and is more than a list or a count. */
  mayHaveColumns(id: string): boolean;
  /** The first that stands in the way of reading them. */
  problem: ReadonlySignal<Problem | null>;
  /** What must be given again since a reload. */
  lost: ReadonlySignal<string[]>;
  tables: ReadonlySignal<TableGroup[]>;
  /** What the unused columns could add to the first group that has any. */
  offers: Live<"runs">;
  /** Makes a request once they have all been read, and none if they cannot be. */
  whenRead<T>(request: () => T): T | null | typeof WAIT;
  /** What the settings file says for every run, as the core takes it. */
  fromFile: ReadonlySignal<OptionValues>;
  /**
   * Answers a question. A choice of columns holds for the sources that raised it, and for any other
   * that has none of its own and can be read in that way.
   */
  choose(changes: Typed, problem: Problem | null, settings: Editable): void;
}

export function surveyOf(
  sources: ReadonlySignal<Source[]>,
  reading: () => Editable,
  isWanted: () => boolean,
  isOfSuite = (): boolean => false,
): Survey {
  const lost = computed(() => sources.value.flatMap((source) => source.lost));
  const isReadable = (): boolean => sources.value.length > 0 && lost.value.length === 0;
  const settingsText = computed(() => reading().typed.value.settings);
  const metric = computed(() =>
    readsEveryMetric.value ? ALL_METRICS : reading().typed.value.metric,
  );
  // A column of steps names a table's runs, whereas "(name)" only orders them.
  const stepColumn = computed(() => reading().typed.value.step_col?.replace(/^\(.*/, ""));
  const request = (some: Source[]): Request<"runs"> => ({
    op: "runs",
    runs: some.map((source) => ({ ...inputOf(source), id: source.id })),
    options: {
      each: true,
      of_suite: isOfSuite(),
      metric: metric.value,
      step_col: stepColumn.value || undefined,
      offers_all: isShowing("compare"),
      settings: listOf("settings", settingsText.value),
    },
  });
  const query = live<"runs">(() => {
    if (!isWanted() || sources.value.some(awaitsReading)) return WAIT;
    return isReadable() ? request(sources.value) : null;
  });
  const found = computed(() => {
    const ids = query.asked.value?.runs?.map((run) => ("id" in run ? run.id : "")) ?? [];
    return new Map(query.latest.value?.inputs?.map((input, at) => [ids[at], input]));
  });
  const problemIn = (id: string): Problem | null => found.value.get(id)?.error ?? null;
  const problem = computed(
    () => query.problem.value ?? sources.value.map(({ id }) => problemIn(id)).find(Boolean) ?? null,
  );

  const tables = computed(() => {
    const groups = new Map<string, TableGroup>();
    for (const source of sources.value) {
      const { table: read, error } = found.value.get(source.id) ?? {};
      const unread = { options: columnsOf(source), unused: [], is_fixed: false };
      const table = read ?? (error?.preview && { ...error.preview, ...unread });
      if (!table || table.is_fixed) continue;
      const key = JSON.stringify([table.columns, table.options]);
      const group = groups.get(key) ?? { sources: [], table, isOpenQuestion: !read };
      group.sources.push(source);
      groups.set(key, group);
    }
    return [...groups.values()];
  });
  const offers = live<"runs">(
    () => {
      if (query.isPending.value) return WAIT;
      const group = tables.value.find(({ table }) => table.unused.length > 0);
      const asked = group && request(group.sources);
      return asked ? { ...asked, options: { ...asked.options, offers: true } } : null;
    },
    { yields: true },
  );

  function askers(asked: Problem | null): Source[] {
    const isSame = (other: Problem | null): boolean =>
      other !== null && JSON.stringify(other.choices) === JSON.stringify(asked?.choices);
    const alike = sources.value.filter(({ id }) => isSame(problemIn(id)));
    const named = sources.value.filter((source) => holds(source, asked?.file ?? null));
    return [alike, named].find((some) => some.length > 0) ?? sources.value;
  }

  const mayHaveColumns = (id: string): boolean => found.value.get(id)?.is_list === false;

  /** Of the candidates, those that the columns fit, even if they then raise another question. */
  async function fitting(candidates: Source[], changes: Typed): Promise<Source[]> {
    const all = sources.value;
    const tried = all.map((it) => ({ ...it, reading: merged(it.reading, changes) }));
    const answer = await ask(request(tried));
    return all.filter((source, at) => {
      if (failed(answer) || !candidates.includes(source)) return false;
      const error = answer.inputs?.[at]?.error;
      return !error || (error.severity === "question" && !error.code.startsWith("unknown_"));
    });
  }

  async function choose(changes: Typed, asked: Problem | null, settings: Editable): Promise<void> {
    const columns = those(changes, isOfSource);
    const shared = those(changes, (name) => !isOfSource(name));
    if (columns.label_col === NO_COLUMN) shared.labels = "";
    const own = Object.keys(columns).length > 0 ? askers(asked) : [];
    const others = sources.value.filter(
      (it) => !own.includes(it) && Object.keys(columnsOf(it)).length === 0 && mayHaveColumns(it.id),
    );
    const apply = (alike: Source[]): void =>
      batch(() => {
        if (Object.keys(shared).length > 0) settings.set(shared);
        say([...own, ...alike], columns);
      });
    if (own.length === 0 || others.length === 0) apply([]);
    else await whileArriving(async () => apply(await fitting(others, columns)));
  }

  return {
    sources,
    query,
    runsIn: (id) => found.value.get(id)?.runs ?? [],
    problemIn,
    mayHaveColumns,
    fromFile: computed(() => query.latest.value?.settings ?? {}),
    problem,
    lost,
    tables,
    offers,
    whenRead(make) {
      if (query.isPending.value) return WAIT;
      return query.latest.value && !problem.value ? make() : null;
    },
    choose: (...given) => void choose(...given),
  };
}

/** What stands in the way of a tab's answer: in reading its runs, or in the queries that follow. */
export function problemOf(
  survey: () => Survey,
  queries: Pick<Live<never>, "problem" | "isPending">[],
): ReadonlySignal<Problem | null> {
  const problem = computed(
    () => survey().problem.value ?? queries.map((it) => it.problem.value).find(Boolean) ?? null,
  );
  effect(() => {
    const found = queries.some((it) => it.isPending.value) ? null : problem.value;
    if (found) untracked(() => dropRefused(found, survey().sources.value));
  });
  return problem;
}
