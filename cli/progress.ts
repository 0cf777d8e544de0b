import { writeSync } from "node:fs";
import { basename } from "node:path";
import { printable } from "./output.ts";

const QUIET_MS = 200;
const CLEAR_LINE = "\r\u001b[K";

/** One line on a terminal, for reading that takes long enough to wonder about. */
export class Progress {
  private lastShown = Date.now();
  private isShowing = false;

  show(file: string, fraction: number): void {
    if (Date.now() - this.lastShown < QUIET_MS || !process.stderr.isTTY) return;
    this.lastShown = Date.now();
    this.isShowing = true;
    const name = printable(basename(file)).slice(0, 60);
    writeSync(2, `${CLEAR_LINE}Reading ${name}: ${Math.floor(100 * fraction)}%`);
  }

  clear(): void {
    if (this.isShowing) writeSync(2, CLEAR_LINE);
    this.isShowing = false;
  }
}
