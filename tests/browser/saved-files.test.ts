// What a release saved, opened in today's page. The figures are those that the release showed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fixtures, scratch } from "../support/cli.ts";
import { inBrowsers } from "../support/in-browsers.ts";

const saved = (name) => join(fixtures, "saved", name);
const links = JSON.parse(readFileSync(saved("280c99e/links.json"), "utf8"));

inBrowsers((open) => {
  test.each([
    ["plan", "1,314 questions", /3 points/],
    ["pilot", "129 questions", /79 to 288/],
    ["comparison", "Undecided", /66\.7%/],
  ])("the link that 280c99e made to a %s gives its answer", async (name, answer, detail) => {
    expect(await (await open(links[name])).status(answer)).toMatch(detail);
  });

  test("the link that 280c99e made to a gate's rule keeps that rule", async () => {
    const user = await open(links.gate);
    await user.fill("Run A", "17/20");
    expect(await user.status("Pass")).toMatch(/minimum of 80%.*35 points/s);
  });

  test("a report that 033356d packed is read as its runs", async () => {
    const page = gunzipSync(readFileSync(saved("033356d/report.html.gz")));
    const user = await open("#compare");
    await user.pick("Files for A", join(scratch({ "report.html": page }), "report.html"));
    expect(await user.status("12,000")).toContain("2,000 more");
  });
});
