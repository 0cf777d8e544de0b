// What every answer of the core has, and what stands in its place when the input is refused.
import { SEVERITIES } from "./generated/codes.ts";
import type { Recorded } from "./record.ts";
import type { Choice, Mention, Note, Preview, View } from "./view.ts";

export type Code = keyof typeof SEVERITIES;

export interface Problem {
  code: string;
  severity: "error" | "question" | "fault";
  message: string;
  file: string | null;
  line: number | null;
  /** The option to blame. */
  field: string | null;
  choices: Choice[];
  options: Mention[];
  /** For those who write options out, such as "as a fraction, 0.9". */
  hint: string | null;
  preview: Preview | null;
  /** The option that rules out the `field`, if one does. */
  clashes_with?: string;
  /** All of the above, for a terminal. */
  text: string;
}

export interface Failure {
  error: Problem;
  notes: Note[];
}

/** The renderings are there if the request asked for them. */
export interface Finding extends Recorded {
  sentence: string;
  notes: Note[];
  view?: View;
  text?: string;
  markdown?: string;
}

export interface Decided<Verdict> {
  /** The final one. */
  verdict: Verdict;
  decision: {
    /** What the rule gave, before the checks. */
    provisional: Verdict;
    /** Those that it did not survive. The choices of each settle it. */
    doubts: (Note & { choices: Choice[] })[];
    /** What a CI job should exit with. */
    status: 0 | 1 | 2;
  };
}

export function failed(answer: object): answer is Failure {
  return "error" in answer;
}

/** Bad input or usage that a host finds, which reaches the user under this code. */
export class InputError extends Error {
  constructor(
    readonly code: Code,
    message: string,
    readonly file: string | null = null,
  ) {
    super(message);
  }
}

/** A failure that arose outside the core, in the same shape. */
export function failure(code: Code, message: string, file: string | null = null): Failure {
  const text = `noisefloor: ${file === null ? "" : `${file}: `}${message}\n`;
  const severity = SEVERITIES[code] === "fault" ? "fault" : "error";
  const blanks = { line: null, field: null, choices: [], options: [], hint: null, preview: null };
  return { error: { code, severity, message, file, ...blanks, text }, notes: [] };
}

/** The result as it is saved or piped. */
export function resultJson(answer: object): string {
  const { view, text, markdown, ...result }: Partial<Finding> = answer;
  // JSON leaves these raw, and a terminal would act on them.
  const controls = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;
  const escaped = (c: string): string => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(result, null, 2).replace(controls, escaped)}\n`;
}
