import { gunzipSync, strFromU8 } from "fflate/browser";
import { type Embedded, REPORT_ID, reportHtml, stepped } from "../../wasm/report.ts";
import { followUp, type Report, type Subject } from "../../wasm/requests.ts";
import { bytesOf } from "../../wasm/unpack.ts";
import { askForRecord } from "../worker/bridge.ts";
import { download } from "./download.ts";

function unpacked(embedded: Embedded | null): Report | null {
  if (!embedded || !("packed" in embedded)) return embedded;
  return JSON.parse(stepped(strFromU8(gunzipSync(bytesOf(embedded.packed))), true));
}

/** The findings that this copy of the page was saved with, if it is a report. */
export const savedReport = unpacked(
  JSON.parse(document.getElementById(REPORT_ID)?.textContent ?? "null"),
);

/** The page as it was built, with nothing of this visit in it. */
function blankPage(): string {
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  copy.querySelector("#app")?.replaceChildren();
  copy.querySelector(`#${REPORT_ID}`)?.remove();
  return `<!doctype html>\n${copy.outerHTML}`;
}

export async function saveReport(subject: Subject): Promise<void> {
  const report = await askForRecord(followUp(subject, "report"));
  download("noisefloor-report.html", "text/html", await reportHtml(blankPage(), report));
}
