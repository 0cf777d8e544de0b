import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { compare, power, summarize } from "../../dist/library.js";
import { withShortNames } from "../../wasm/record.ts";
import { inputsOf } from "../support/record.ts";

const TABLE = "id,score\né,1\n😀,0\nq,1\n";

test("bytes are hashed as they were given, and text as UTF-8", async () => {
  const files = { "b.csv.gz": gzipSync(TABLE) };
  const { record } = await compare([TABLE, { files }], { margin: 0.1 });
  expect(record).toMatchObject({ command: "compare", options: { margin: 0.1 } });
  expect(record.inputs).toEqual(inputsOf({ "run 1": TABLE, ...files }));
});

test("the text of an option is hashed, and not kept", async () => {
  const { record } = await summarize("t1 t2", { tasks: "t1\nt2\nunpublished" });
  expect(record.inputs).toEqual(inputsOf({ "run 1": "t1 t2", tasks: "t1\nt2\nunpublished" }));
  expect(JSON.stringify(record)).not.toContain("unpublished");
});

test("a view of shared memory is hashed by its own bytes", async () => {
  const bytes = new Uint8Array(new SharedArrayBuffer(100), 7, Buffer.byteLength(TABLE));
  bytes.set(Buffer.from(TABLE));
  const { record } = await summarize({ files: { "run.csv": bytes } });
  expect(record.inputs).toEqual(inputsOf({ "run.csv": TABLE }));
});

test("a plan has a record with no inputs", async () => {
  expect((await power({ baseline: 0.5, delta: 0.1 })).record.inputs).toEqual([]);
});

test("without Web Crypto there is still a result, and no hash", async () => {
  vi.stubGlobal("crypto", {});
  onTestFinished(() => vi.unstubAllGlobals());
  expect((await summarize("17/20")).record.inputs).toEqual([{ name: "run 1", sha256: null }]);
});

test.each([
  [
    ["/home/ann/a.csv", "out/b.csv"],
    ["a.csv", "out/b.csv"],
  ],
  [
    ["C:/Users/ann/a.csv", "../../ann/b.csv"],
    ["a.csv", "b.csv"],
  ],
  [
    ["/x/base/0/r.json", "/x/new/0/r.json", "r.json"],
    ["base/0/r.json", "new/0/r.json", "r.json"],
  ],
  [
    ["17/20", "stdin"],
    ["17/20", "stdin"],
  ],
])("a report calls %j %j", (names, short) => {
  const recordOf = (sources) => ({
    runs: [{ sources }],
    options: { ratio: "edits/words" },
    readings: sources.map((name) => ({ name })),
    inputs: sources.map((name) => ({ name })),
  });
  expect(withShortNames(recordOf(names))).toEqual(recordOf(short));
});
