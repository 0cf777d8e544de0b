import type { Report } from "./requests.ts";

export const REPORT_ID = "noisefloor-report";

/** A report is the page itself, with its findings in a script element that no text can close. */
export function reportHtml(page: string, report: Report): string {
  const json = JSON.stringify(report).replaceAll("<", "\\u003c");
  const end = page.lastIndexOf("</body>");
  const findings = `<script type="application/json" id="${REPORT_ID}">${json}</script>`;
  return page.slice(0, end) + findings + page.slice(end);
}
