// What leaves the program: results, failures and exit statuses.
import { type Failure, type Finding, resultJson } from "../wasm/finding.ts";

const BAD_INPUT = 3;
const OUR_FAULT = 4;

/** With control characters written out, for text that has not passed through the core. */
export function printable(text: string): string {
  return text.replace(
    /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function printFinding(finding: Finding, asJson: boolean): void {
  process.stdout.write(asJson ? resultJson(finding) : (finding.markdown ?? finding.text ?? ""));
}

export function printFailure(failure: Failure, asJson: boolean): void {
  const { text, ...error } = failure.error;
  const result = { error, notes: failure.notes };
  if (asJson) process.stdout.write(resultJson(result));
  else process.stderr.write(printable(text));
  process.exitCode = error.severity === "fault" ? OUR_FAULT : BAD_INPUT;
}

/** What the system says went wrong, without its call and path. */
export function systemReason(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
