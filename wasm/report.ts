import { withShortNames } from "./record.ts";
import type { Report } from "./requests.ts";

export const REPORT_ID = "noisefloor-report";

/** A longer one is packed. */
const MOST_PLAIN = 2 ** 20;

const STRETCH = 2 ** 16;

/** A report as its page holds it. `packed` is its JSON after `stepped`, in gzip and base64. */
export type Embedded = Report | { format: Report["format"]; version: 2; packed: string };

/**
 * Writes each longer number as its step from the last one of its length that followed the same
 * characters, or undoes that. Ids and line numbers mostly count up, and gzip cannot see that.
 */
export function stepped(text: string, undo = false): string {
  const last = new Map<string, number>();
  const step = (_: string, before: string, digits: string): string => {
    const key = before + digits.length;
    const size = 10 ** digits.length;
    const previous = last.get(key) ?? 0;
    const other = (Number(digits) + (undo ? previous : size - previous)) % size;
    last.set(key, undo ? other : Number(digits));
    return before + String(other).padStart(digits.length, "0");
  };
  // In stretches, as the engine would otherwise hold every match at once.
  const stretches: string[] = [];
  for (let at = 0; at < text.length; at += STRETCH)
    stretches.push(text.slice(at, at + STRETCH).replace(/(\D\D?)(\d{3,15})(?!\d)/g, step));
  return stretches.join("");
}

async function packed(json: string): Promise<string> {
  const gzip = new Blob([stepped(json)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzip).arrayBuffer());
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return JSON.stringify({ format: REPORT_ID, version: 2, packed: btoa(text) } satisfies Embedded);
}

/** A report is the page itself, with its findings in a script element that no text can close. */
export async function reportHtml(page: string, report: Report): Promise<string> {
  const plain = JSON.stringify({
    ...report,
    record: report.record && withShortNames(report.record),
  });
  const json = plain.length > MOST_PLAIN ? await packed(plain) : plain.replaceAll("<", "\\u003c");
  const end = page.lastIndexOf("</body>");
  const findings = `<script type="application/json" id="${REPORT_ID}">${json}</script>`;
  return page.slice(0, end) + findings + page.slice(end);
}
