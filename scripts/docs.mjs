// Rewrites the output that the manual shows from what its examples really print.
// `npm run docs` does every page, and `npm run docs -- gate README` only those.
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { root } from "./shell.mjs";

const names = process.argv.slice(2).map((name) => basename(name, ".md"));
const only = names.length ? ["-t", `(^|[ /])(${names.join("|")})\\.md`] : [];
const vitest = join(root, "node_modules/vitest/vitest.mjs");
const { status } = spawnSync(process.execPath, [vitest, "run", "tests/docs.test.ts", ...only], {
  cwd: root,
  env: { ...process.env, NOISEFLOOR_UPDATE_DOCS: "1" },
  stdio: "inherit",
});
process.exitCode = status ?? 1;
