// Draws answers for people to label, and takes the sheet back.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { type Analysis, followUp } from "../../wasm/requests.ts";
import { Action } from "../components/action.tsx";
import { FilePicker, NumberField, SelectField } from "../components/fields.tsx";
import { download } from "../shared/download.ts";
import { fromTyped } from "../shared/typed-number.ts";
import { noteSample } from "../store/pair.ts";
import { boardPicks } from "../store/subject.ts";
import { askOrThrow } from "../worker/bridge.ts";
import { settings } from "./state.ts";

export function LabelSample({ asked }: { asked: Analysis }): JSX.Element {
  const size = useSignal("100");
  const seed = useSignal("0");
  const drawn = useSignal("random");
  async function save(): Promise<void> {
    const options = {
      to_label: fromTyped(size.value, "count"),
      seed: fromTyped(seed.value, "count"),
      labelled: drawn.value,
    };
    if (!boardPicks.value) noteSample();
    download(
      "noisefloor-to-label.csv",
      "text/csv",
      (await askOrThrow(followUp(asked, "import", options))).csv,
    );
  }
  return (
    <details class="label-sample">
      <summary>Did a model judge these? Correct it with people's labels</summary>
      <p>
        Download a random sample, have people fill in its column "label" on the judge's scale, and
        drop it on this page as CSV.
      </p>
      <NumberField
        label="Questions to label"
        value={size.value}
        set={(value) => {
          size.value = value;
        }}
      />
      <NumberField
        label="Seed of the sample"
        value={seed.value}
        set={(value) => {
          seed.value = value;
        }}
      />
      <SelectField
        label="Draw them"
        hint="By its verdict gives as many of the judge's failures as of its passes. Plan says which way takes fewer labels."
        choices={[
          ["random", "At random"],
          ["by-judge", "By the judge's verdict"],
        ]}
        value={drawn.value}
        set={(value) => {
          drawn.value = value;
        }}
      />
      <div class="buttons">
        <Action act={save}>Download the sample</Action>
        <FilePicker
          label="The labelled sample"
          text="Open it, labelled"
          take={async ([file]) => file && settings.set({ labels: await file.text() })}
        />
      </div>
    </details>
  );
}
