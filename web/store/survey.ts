// What each of a tab's sources holds, or the question that it raises.
import { batch, computed, type ReadonlySignal } from "@preact/signals";
import type { Problem } from "../../wasm/finding.ts";
import type { Choice } from "../../wasm/view.ts";
import { type Live, live, WAIT } from "../shared/live.ts";
import { changeOf, type Editable, isOfSource } from "../shared/settings.ts";
import { holds, inputOf, type Source } from "./source.ts";
import { setColumns } from "./store.ts";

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
  /**
   * Makes a request once they have all been read, and none if they cannot be. One that `needsNone`
   * of what they hold is made at once, which saves a frame.
   */
  whenRead<T>(request: () => T, needsNone?: boolean): T | null | typeof WAIT;
  /** Answers a question. A choice of column holds for the sources that raised it. */
  choose(choice: Choice, problem: Problem | null, settings: Editable): void;
}

export function surveyOf(
  sources: ReadonlySignal<Source[]>,
  isWanted: () => boolean,
  isOfSuite = (): boolean => false,
): Survey {
  const lost = computed(() => sources.value.flatMap((source) => source.lost));
  const isReadable = (): boolean => sources.value.length > 0 && lost.value.length === 0;
  const query = live<"runs">(() => {
    if (!isWanted()) return WAIT;
    if (!isReadable()) return null;
    const runs = sources.value.map((source) => ({ ...inputOf(source), id: source.id }));
    return { op: "runs", runs, options: { each: true, of_suite: isOfSuite() } };
  }, true);
  const found = computed(() => {
    const ids = query.asked.value?.runs?.map((run) => ("id" in run ? run.id : "")) ?? [];
    return new Map(query.latest.value?.inputs?.map((input, at) => [ids[at], input]));
  });
  const problemIn = (id: string): Problem | null => found.value.get(id)?.error ?? null;
  const problem = computed(
    () => query.problem.value ?? sources.value.map(({ id }) => problemIn(id)).find(Boolean) ?? null,
  );

  function askers(asked: Problem | null): Source[] {
    const isSame = (other: Problem | null): boolean =>
      other !== null && JSON.stringify(other.choices) === JSON.stringify(asked?.choices);
    const alike = sources.value.filter(({ id }) => isSame(problemIn(id)));
    const named = sources.value.filter((source) => holds(source, asked?.file ?? null));
    return [alike, named].find((some) => some.length > 0) ?? sources.value;
  }

  return {
    sources,
    query,
    runsIn: (id) => found.value.get(id)?.runs ?? [],
    problemIn,
    mayHaveColumns: (id) => found.value.get(id)?.is_list === false,
    problem,
    lost,
    whenRead(request, needsNone) {
      if (query.isPending.value) return needsNone && isWanted() && isReadable() ? request() : WAIT;
      return query.latest.value && !problem.value ? request() : null;
    },
    choose: (choice, asked, settings) =>
      batch(() => {
        if (!isOfSource(choice.option ?? "")) return settings.set(changeOf(choice));
        for (const { id } of askers(asked)) setColumns(id, changeOf(choice));
      }),
  };
}
