// Apart from the other buttons, as it needs the worker and the command line's charts use those.
import type { JSX } from "preact";
import { resultJson } from "../../wasm/finding.ts";
import type { Request } from "../../wasm/requests.ts";
import { download } from "../shared/download.ts";
import { askForRecord } from "../worker/bridge.ts";
import { Action, type ActionProps } from "./action.tsx";

/** Saves the result of a request, with its record. It asks afresh, so that nothing is stale. */
export function SaveJson({
  name,
  of,
  ...props
}: Omit<ActionProps, "act"> & { name: string; of: () => Request }): JSX.Element {
  const save = async (): Promise<void> =>
    download(`noisefloor-${name}.json`, "application/json", resultJson(await askForRecord(of())));
  return <Action kind="quiet" {...props} act={save} />;
}
