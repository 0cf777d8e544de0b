import type { ComponentChildren, JSX } from "preact";
import { notice, undo } from "../store/store.ts";

interface Props {
  answer: ComponentChildren;
  inputs: ComponentChildren;
  /** The evidence. */
  children: ComponentChildren;
  /** Whether the inputs are the store's, so that what it has to say belongs under them. */
  hasRuns?: boolean;
  kind?: string;
}

function Notice(): JSX.Element {
  const said = notice.value;
  return (
    <div class="notice" aria-live="polite">
      {said && (
        <>
          <span>{said.text}</span>
          <button type="button" onClick={undo}>
            Undo
          </button>
        </>
      )}
    </div>
  );
}

/** A tab's layout. The answer comes first, and on a wide screen the inputs stand beside it. */
export function Columns({ answer, inputs, children, hasRuns, kind = "" }: Props): JSX.Element {
  return (
    <div class={`columns ${kind}`}>
      <div class="results lead">{answer}</div>
      <div class="inputs">
        {inputs}
        {hasRuns && <Notice />}
      </div>
      <div class="results">{children}</div>
    </div>
  );
}
