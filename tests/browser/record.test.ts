import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratch } from "../support/cli.ts";
import { inBrowsers } from "../support/in-browsers.ts";
import { reportIn, sha256 } from "../support/record.ts";

const PACKED = gzipSync("id,score\né,1\nq,0\nr,0\n");
const PASTED = "id,score\né,1\nq,1\nr,1\n";

inBrowsers((open) => {
  test("what the page saves has each input's hash, and a report shows them", async () => {
    const user = await open("#compare");
    await user.pick("Files for A", join(scratch({ "a.csv.gz": PACKED }), "a.csv.gz"));
    await user.fill("Run B", PASTED);
    await user.status("Undecided");
    const inputs = [
      { name: "a.csv.gz", sha256: sha256(PACKED) },
      { name: "Run B", sha256: sha256(PASTED) },
    ];
    for (const [button, file] of [
      ["Result as JSON", "noisefloor-result.json"],
      ["All as JSON", "noisefloor-ledger.json"],
    ])
      expect(JSON.parse((await user.downloaded(button, file)).content).record.inputs).toEqual(
        inputs,
      );

    const { path, content } = await user.downloaded("Download report", "noisefloor-report.html");
    expect(reportIn(content).record.inputs).toEqual(inputs);
    const reader = await open("", path);
    await reader.status("Undecided");
    await reader.page.click('[data-section="record"] summary');
    const shown = await reader.page.$eval('[data-section="record"]', (it) => it.textContent);
    for (const input of inputs) expect(shown).toContain(input.sha256);
    expect(JSON.parse(await reader.copied("Copy the record as JSON")).inputs).toEqual(inputs);
  });
});
