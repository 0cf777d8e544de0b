// The core as it was just built, for a script that runs before anything is bundled.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

export async function loadCore() {
  const module = new WebAssembly.Module(readFileSync(join(root, "build/wasm/core.wasm")));
  const { default: instantiate } = await import("#core-glue");
  const core = await instantiate({
    instantiateWasm(imports, take) {
      const instance = new WebAssembly.Instance(module, imports);
      take(instance);
      return instance.exports;
    },
  });
  return (/** @type {object} */ request) =>
    JSON.parse(new TextDecoder().decode(core.answer(JSON.stringify(request))));
}
