// Options as they are typed in a form or carried by a link, and as the core takes them.
import { type ReadonlySignal, signal } from "@preact/signals";
import { type Declaration, declared } from "../../wasm/declarations.ts";
import type { Options, SourceRef } from "../../wasm/requests.ts";
import type { Choice } from "../../wasm/view.ts";
import { fromTyped, toTyped, type Unit } from "./typed-number.ts";

/** None if the option is not a number. */
export function unitOf(option: Declaration | undefined, isRate = false): Unit | undefined {
  const units = {
    count: "count",
    number: "number",
    fraction: "percent",
    gap: isRate ? "percent" : "number",
  } as const;
  return option && option.type in units ? units[option.type as keyof typeof units] : undefined;
}

/** The text of a field that stands for a file is read under the field's label. */
export function listOf(name: string, text = ""): SourceRef | undefined {
  return text.trim() ? { name: declared(name)?.field?.label ?? name, text } : undefined;
}

/** What the core takes for the text of an operation's field. Any other text is sent as it is. */
export function takenFrom(
  typed: string,
  name: string,
  op: string,
  isRate = false,
): Options[string] {
  const option = declared(name, op);
  if (option?.type === "file") return listOf(name, typed);
  if (option?.type === "flag") return true;
  const unit = option?.field?.forms.includes(op) && unitOf(option, isRate);
  return unit ? fromTyped(typed, unit) : typed;
}

export function typedFrom(value: unknown, option: Declaration | undefined, isRate = false): string {
  if (typeof value === "number") return toTyped(value, unitOf(option, isRate) ?? "number");
  return value === true ? "yes" : String(value || "");
}

/** Those that the operation takes, and any that none does, for the core to refuse. */
export function optionsOf(
  typed: Record<string, string>,
  op: string,
  isWanted: (name: string) => boolean = () => true,
): Options {
  const entries = Object.entries(typed).filter(
    ([name]) => isWanted(name) && (declared(name, op) || !declared(name)),
  );
  return Object.fromEntries(entries.map(([name, text]) => [name, takenFrom(text, name, op)]));
}

/** Whether an option bears on which runs a file holds. */
export const decidesRuns = (name: string): boolean => /_col$|^(only|sheet|unscored)$/.test(name);

/** The change that a choice in a note or an error stands for. */
export const changeOf = ({ option = "", value }: Choice): Record<string, string> => ({
  [option]: value || "yes",
});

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

  options(op: string, isWanted?: (name: string) => boolean): Options {
    return optionsOf(this.typed.value, op, isWanted);
  }
}
