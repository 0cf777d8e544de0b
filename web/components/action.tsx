import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { resultJson } from "../../wasm/finding.ts";
import type { Request } from "../../wasm/requests.ts";
import { download } from "../shared/download.ts";
import { showUntilNextStep } from "../shared/passing.ts";
import { askForRecord } from "../worker/bridge.ts";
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

interface Work {
  state: "idle" | "busy" | "done";
  alert: ComponentChildren;
  run(act: () => unknown, about?: string): Promise<void>;
}

/** The state of some work that a control starts, and the alert that says why it failed. */
export function useWork(done?: string): Work {
  const state = useSignal<Work["state"]>("idle");
  const error = useSignal("");
  async function run(act: () => unknown, about = ""): Promise<void> {
    if (state.value === "busy") return;
    state.value = "busy";
    error.value = "";
    try {
      await act();
      state.value = "done";
      if (done) await new Promise((resolve) => setTimeout(resolve, 1500));
    } catch (thrown) {
      showUntilNextStep(error, about + (thrown instanceof Error ? thrown.message : String(thrown)));
    }
    state.value = "idle";
  }
  const alert = error.value && (
    <span role="alert" class="error">
      {error.value}
    </span>
  );
  return { state: state.value, alert, run };
}

/** A button that says when its work is done, and why if it failed. */
export function Action({ act, children, done, label, kind, disabled }: Props): JSX.Element {
  const { state, alert, run } = useWork(done);
  return (
    <>
      <button
        type="button"
        class={kind}
        aria-label={label}
        aria-busy={state === "busy"}
        disabled={disabled}
        onClick={() => run(act)}
      >
        <span aria-live="polite">{state === "done" && done ? done : children}</span>
      </button>
      {alert}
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
export function Open(props: { text: string; open: (file: File) => Promise<void> }): JSX.Element {
  const { alert, run } = useWork();
  const take = ([file]: File[]): unknown => file && run(() => props.open(file), `${file.name}: `);
  return (
    <>
      <FilePicker text={props.text} take={take} />
      {alert}
    </>
  );
}

/** Saves the result of a request, with its record. It asks afresh, so that nothing is stale. */
export function SaveJson({
  name,
  of,
  ...props
}: Omit<Props, "act"> & { name: string; of: () => Request }): JSX.Element {
  const save = async (): Promise<void> =>
    download(`noisefloor-${name}.json`, "application/json", resultJson(await askForRecord(of())));
  return <Action kind="quiet" {...props} act={save} />;
}
