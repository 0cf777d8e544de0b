import { writeSync } from "node:fs";

import { printable } from "./output.ts";

const QUIET_MS = 200;
const CLEAR_LINE = "\r\u001b[K";

/** One line on a terminal, for work that takes long enough to wonder about. */
export class Progress {
  private lastShown = Date.now();
  private isShowing = false;

  show(doing: string, fraction: number): void {
    const isDue = Date.now() - this.lastShown >= QUIET_MS || (this.isShowing && fraction === 1);
    if (!isDue || !process.stderr.isTTY) return;
    this.lastShown = Date.now();
    this.isShowing = true;
    // Reading is followed by work that cannot say how far it has got.
    const text =
      fraction < 1
        ? `${printable(doing).slice(0, 68)}: ${Math.floor(100 * fraction)}%`
        : "Working…";
    writeSync(2, `${CLEAR_LINE}${text}`);
  }

  clear(): void {
    if (this.isShowing) writeSync(2, CLEAR_LINE);
    this.isShowing = false;
  }
}
