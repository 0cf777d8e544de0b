import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { resultJson } from "../../wasm/finding.ts";
import { download } from "../shared/download.ts";
import { FilePicker } from "./fields.tsx";

interface Props {
  act: () => unknown;
  children: ComponentChildren;
  /** Shown for a moment afterwards. */
  done?: string;
  label?: string;
  kind?: "primary" | "quiet";
  disabled?: boolean;
}

/** A button that says when its work is done, and why if it failed. */
export function Action({ act, children, done, label, kind, disabled }: Props): JSX.Element {
  const state = useSignal<"idle" | "busy" | "done">("idle");
  const error = useSignal("");
  async function run(): Promise<void> {
    if (state.value === "busy") return;
    state.value = "busy";
    error.value = "";
    try {
      await act();
      state.value = "done";
      if (done) await new Promise((resolve) => setTimeout(resolve, 1500));
    } catch (thrown) {
      error.value = thrown instanceof Error ? thrown.message : String(thrown);
    }
    state.value = "idle";
  }
  return (
    <>
      <button
        type="button"
        class={kind}
        aria-label={label}
        aria-busy={state.value === "busy"}
        disabled={disabled}
        onClick={run}
      >
        <span aria-live="polite">{state.value === "done" && done ? done : children}</span>
      </button>
      {error.value && (
        <span role="alert" class="error">
          {error.value}
        </span>
      )}
    </>
  );
}

export function Copy({
  text,
  ...props
}: Omit<Props, "act"> & { text: () => string | Promise<string> }): JSX.Element {
  return (
    <Action
      {...props}
      done="Copied"
      act={async () => navigator.clipboard.writeText(await text())}
    />
  );
}

/** Picks one file to open, and says why if that fails. */
export function Open({
  open,
  children,
}: {
  open: (file: File) => Promise<void>;
  children: ComponentChildren;
}): JSX.Element {
  const error = useSignal("");
  function take([file]: File[]): void {
    error.value = "";
    if (!file) return;
    open(file).catch((thrown: Error) => {
      error.value = `${file.name}: ${thrown.message}`;
    });
  }
  return (
    <>
      <FilePicker take={take}>{children}</FilePicker>
      {error.value && (
        <span role="alert" class="error">
          {error.value}
        </span>
      )}
    </>
  );
}

/** Saves the result that `of` asks for afresh, so that it is never stale. */
export function SaveJson({
  name,
  of,
  ...props
}: Omit<Props, "act"> & { name: string; of: () => Promise<object> }): JSX.Element {
  const save = async (): Promise<void> =>
    download(`noisefloor-${name}.json`, "application/json", resultJson(await of()));
  return <Action kind="quiet" {...props} act={save} />;
}
