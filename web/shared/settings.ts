import { type ReadonlySignal, signal } from "@preact/signals";
import type { Options, SourceRef } from "../../wasm/requests.ts";
import type { Choice } from "../../wasm/view.ts";
import { fromTyped } from "./typed-number.ts";

const FLAGS = ["allow_incomplete", "ignore_conflicts", "common"];
const COUNTS = ["total", "min_slice", "draws", "seed", "top"];

/** The options that are lists of tasks, with the names under which they are read. */
export const LISTS: Record<string, string> = {
  tasks: "All tasks",
  tasks_a: "Tasks of A",
  tasks_b: "Tasks of B",
};

export function listOf(name: string, typed = ""): SourceRef | undefined {
  return typed.trim() ? { name: LISTS[name] ?? name, text: typed } : undefined;
}

function optionOf(name: string, typed: string): Options[string] {
  if (name in LISTS) return listOf(name, typed);
  if (FLAGS.includes(name)) return true;
  if (name === "confidence") return fromTyped(typed, "percent");
  if (name === "printed_margin") return fromTyped(typed, "number");
  return COUNTS.includes(name) ? fromTyped(typed, "count") : typed;
}

export function optionsOf(
  typed: Record<string, string>,
  isWanted: (name: string) => boolean = () => true,
): Options {
  const entries = Object.entries(typed).filter(([name]) => isWanted(name));
  return Object.fromEntries(entries.map(([name, text]) => [name, optionOf(name, text)]));
}

/** The change that a choice in a note or an error stands for. */
export function changeOf({ flag, value }: Choice): Record<string, string> {
  return { [flag.slice(2).replaceAll("-", "_")]: value || "yes" };
}

/** What a form shows and changes. */
export interface Editable {
  typed: ReadonlySignal<Record<string, string>>;
  set(changes: Record<string, string>): void;
}

/** A tab's options as they were typed, by the core's names for them. Links carry these names. */
export class Settings implements Editable {
  readonly typed = signal<Record<string, string>>({});

  /** An empty value unsets its option. */
  set(changes: Record<string, string>): void {
    const merged = Object.entries({ ...this.typed.value, ...changes });
    this.typed.value = Object.fromEntries(merged.filter(([, value]) => value !== ""));
  }

  readonly choose = (choice: Choice): void => this.set(changeOf(choice));

  options(isWanted?: (name: string) => boolean): Options {
    return optionsOf(this.typed.value, isWanted);
  }
}
