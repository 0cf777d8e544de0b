// The fixture is a report of saved/scores-1.csv, as the first release wrote it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { cli, fixtures, scratch } from "../support/cli.ts";
import { inBrowsers } from "../support/in-browsers.ts";

function releasedReport() {
  const page = gunzipSync(readFileSync(join(fixtures, "saved/report-1.html.gz")));
  return join(scratch({ "report.html": page }), "report.html");
}

test("a released report is read as the runs that it was made from", () => {
  const { difference, readings, regressions, fixes } = cli(
    "compare",
    join(fixtures, "saved/scores-1.csv"),
  ).result;
  expect(difference).toBeCloseTo(1 / 6);
  expect(cli("compare", releasedReport()).result).toMatchObject({
    difference,
    readings,
    regressions,
    fixes,
  });
});

inBrowsers((open) => {
  test("a released report opens with its findings", async () => {
    const reader = await open("", releasedReport());
    expect(await reader.status("+16.67 points")).toContain("on 3 questions");
  });
});
