import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openArchive } from "../../wasm/archive.ts";
import { openContainer } from "../../wasm/containers.ts";
import { Core } from "../../wasm/core.ts";
import { root } from "../support/cli.ts";
import { differences, vectorFiles, vectorsIn } from "../support/vectors.ts";

const core = await Core.load(new WebAssembly.Module(readFileSync(join(root, "dist/core.wasm"))), {
  openArchive,
  openContainer,
});

test.each(vectorFiles)("under Node, the WebAssembly gives the native results of %s", (file) => {
  const found = vectorsIn(file).flatMap(({ request, result }, index) =>
    differences(result, core.answer(request), `line ${index + 1}`),
  );
  expect(found).toEqual([]);
});

test("the vectors number several hundred, and cover every operation and errors", () => {
  const all = vectorFiles.flatMap(vectorsIn);
  const answered = new Set(
    all.filter(({ result }) => !result.error).map(({ request }) => request.op),
  );
  const { operations } = core.answer({ op: "describe" });
  expect([...answered, "describe"].sort()).toEqual(operations.sort());
  expect(all.length).toBeGreaterThan(300);
  expect(all.filter(({ result }) => result.error).length).toBeGreaterThan(30);
});

test("the comparison notices a changed number, a tiny p-value and a missing key", () => {
  expect(differences({ se: 1 }, { se: 1 + 1e-13 })).toEqual([]);
  expect(differences({ se: 1 }, { se: 1 + 1e-11 })).toHaveLength(1);
  expect(differences({ p_value: 1e-20 }, { p_value: 2e-20 })).toHaveLength(1);
  expect(differences({ se: null }, {})).toHaveLength(1);
});
