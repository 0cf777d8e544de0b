// `noisefloor open`: the packaged page, in the user's browser.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Code } from "../wasm/finding.ts";
import type { Note } from "../wasm/view.ts";
import { packagedFile } from "./job.ts";
import { printFinding } from "./output.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

export async function openPage({ json = false }: { json?: boolean }): Promise<void> {
  const page = fileURLToPath(packagedFile("index.html"));
  const notes: Note[] = [];
  const opener = spawn(OPENERS[process.platform] ?? "xdg-open", [page], {
    detached: true,
    stdio: "ignore",
  });
  opener.unref();
  await once(opener, "spawn").catch(() =>
    notes.push({
      code: "no_browser" satisfies Code,
      severity: "warning",
      message: "No browser could be started.",
    }),
  );
  const sentence = `${notes[0]?.message ?? "Opening the page."} It is at ${page}`;
  const finding = { page, sentence, notes, text: `${sentence}\n` };
  printFinding(finding, json);
}
