// Three builds from one core, by `--mode`. The page comes first, as it empties dist/.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { loadCore } from "./scripts/core.mjs";
import { runPacker } from "./wasm/toolchain/toolchain.mjs";
import { FIRST_PLAN_ID, firstPlanRequest } from "./web/plan/first-plan.ts";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const wasm = (): Buffer => readFileSync(path("build/wasm/core.wasm"));
const packedNotices = (): string =>
  gzipSync(readFileSync(path("THIRD_PARTY_NOTICES.txt"))).toString("base64");

function packedCore(): string {
  runPacker("libdeflate-gzip", ["-12", "-k", "-f", path("build/wasm/core.wasm")]);
  return readFileSync(path("build/wasm/core.wasm.gz"), "base64");
}

async function firstPlan(): Promise<string> {
  const answer = (await loadCore())(firstPlanRequest);
  if (answer.error) throw new Error(`The core refuses the first plan: ${answer.error.message}`);
  return JSON.stringify({ asked: firstPlanRequest, answer }).replaceAll("<", "\\u003c");
}

/** Puts the core, the first plan and the notices into the page, under a policy that allows its one script alone. */
function sealPage(): Plugin {
  return {
    name: "seal-page",
    // Only the written file has the script in its final form, which the hash must match.
    async writeBundle() {
      const html = readFileSync(path("dist/index.html"), "utf8");
      const script = /<script type="module"[^>]*>(.*)<\/script>/s.exec(html)?.[1] ?? "";
      const hash = createHash("sha256").update(script).digest("base64");
      const policy = [
        "default-src 'none'",
        `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
        "worker-src blob:",
        "style-src 'unsafe-inline'",
        "img-src data: blob:",
        "base-uri 'none'",
        "form-action 'none'",
      ].join("; ");
      const data = (id: string, text: string): string =>
        `<script type="text/plain" id="${id}">${text}</script>`;
      const end = html.lastIndexOf("</body>");
      const sealed =
        html.slice(0, end).replace("%POLICY%", policy) +
        data(FIRST_PLAN_ID, await firstPlan()) +
        data("core-wasm", packedCore()) +
        data("notices", packedNotices()) +
        html.slice(end);
      writeFileSync(path("dist/index.html"), sealed);
    },
  };
}

const page: UserConfig = {
  root: path("web"),
  plugins: [viteSingleFile(), sealPage()],
  oxc: { jsx: { importSource: "preact" } },
  // As a module, an inline worker fails in Chromium when the page is opened from disk.
  worker: { format: "iife", rolldownOptions: { output: { codeSplitting: false } } },
  build: { outDir: path("dist"), emptyOutDir: true, modulePreload: false, cssTarget: "firefox128" },
};

const commandLine: UserConfig = {
  plugins: [
    {
      name: "ship-core",
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "core.wasm", source: wasm() });
      },
    },
  ],
  ssr: { noExternal: true },
  oxc: page.oxc,
  build: {
    outDir: path("dist"),
    emptyOutDir: false,
    target: "node20",
    minify: true,
    ssrEmitAssets: true,
    ssr: true,
    rolldownOptions: {
      input: { noisefloor: path("cli/main.ts"), "cli-hash-thread": path("cli/hash-thread.ts") },
      // Node starts CommonJS sooner. Chunks find the core and the page beside their own address.
      output: { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "cli-[name].cjs" },
    },
  },
};

/** One file with the core inside, so that no bundler needs to know of WebAssembly. */
const library = (): UserConfig => ({
  define: { PACKED_CORE: JSON.stringify(packedCore()) },
  build: {
    outDir: path("dist"),
    emptyOutDir: false,
    lib: { entry: path("wasm/index.ts"), formats: ["es"], fileName: "library" },
    rolldownOptions: { output: { codeSplitting: false } },
  },
});

export default defineConfig(({ mode }) => {
  if (mode === "library") return library();
  return mode === "command-line" ? commandLine : page;
});
