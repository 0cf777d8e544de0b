// Writes dist/: the page, the command line with its WebAssembly, the library and the schemas.
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildWasm } from "./cmake.mjs";
import { writeDeclarations } from "./describe.mjs";
import { installPackages } from "./packages.mjs";
import { root, runPackage, step } from "./shell.mjs";

installPackages();
buildWasm();
await writeDeclarations();
step("Bundling the page, the command line and the library");
for (const mode of ["page", "command-line", "library"])
  runPackage("vite", ["build", "--mode", mode, "--logLevel", "warn"]);
chmodSync(join(root, "dist/noisefloor.cjs"), 0o755);
runPackage("tsc", ["--project", "wasm/tsconfig.json"]);

const { schemas } = await import("./schemas.mjs");
mkdirSync(join(root, "dist/schemas"));
for (const [name, schema] of schemas(true))
  writeFileSync(join(root, "dist/schemas", `${name}.json`), `${JSON.stringify(schema, null, 2)}\n`);
