import type { Code } from "../wasm/finding.ts";

/** Bad input or usage that is found before the core is asked. */
export class UsageError extends Error {
  constructor(
    readonly code: Code,
    message: string,
    readonly file: string | null = null,
  ) {
    super(message);
  }
}

/** What the system says went wrong, without its call and path. */
export function systemReason(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
