import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inBrowsers } from "../support/in-browsers.ts";

inBrowsers((open) => {
  test.each([
    ["A judge", "flatters synthetic-wordy"],
    ["Wins", "Swapping sides changed"],
    ["Score and cost", "times the cost"],
    ["Predictions", "in F1"],
  ])("the example of %s gives its own kind of answer", async (example, words) => {
    const user = await open("#compare");
    await user.click("More synthetic examples");
    await user.click(example);
    await user.status(words);
  });

  test("two lists show nothing of judges, and a gate nothing of costs", async () => {
    const user = await open("#compare");
    await user.click("Try two synthetic lists");
    await user.page.waitForSelector(".ledger tbody tr");
    expect(await user.text("main")).not.toMatch(/judge|label|win rate/i);
    await user.click("Gate");
    await user.status("Synthetic");
    expect(await user.text("main")).not.toContain("Cost");
  });

  test("a sample is drawn from the ledger, labelled and opened again", async () => {
    const user = await open("#compare");
    const rows = Array.from({ length: 400 }, (_, i) => `q${i},${+(i % 4 > 0)}`);
    await user.fill("Run A", ["id,score", ...rows].join("\n"));
    await user.status("300 of 400");
    await user.click("Did a model judge these?");
    await user.fill("Questions to label", "50");
    const { path, content } = await user.downloaded(
      "Download the sample",
      "noisefloor-to-label.csv",
    );
    writeFileSync(path, content.replaceAll(",,,,1,random\n", ",0,,,1,random\n"));
    await user.pick("The labelled sample", path);
    expect(await user.status("labels on 50 questions")).toContain("corrected score of 0.0%");
  });

  test("a board draws score against cost, and its report does too", async () => {
    const user = await open("#leaderboard");
    await user.click("Try one with costs");
    await user.status("surely beaten on both");
    const { path } = await user.downloaded("Download report", "noisefloor-report.html");
    const reader = await open("", path);
    await reader.status("surely beaten on both");
    expect(await reader.page.$$('[data-section="cost"] .whisker')).toHaveLength(6);
  });

  test("two rated runs open in Compare on their own games", async () => {
    const user = await open("#leaderboard");
    await user.click("Try battles");
    await user.status("with a rating of");
    for (const run of ["synthetic-a", "synthetic-c"]) await (await user.field(run)).click();
    await user.click("Open the two in Compare");
    await user.status("Against synthetic-c, synthetic-a has a win rate");
  });

  test("a plan for a width counts a judge's labels", async () => {
    const user = await open("#plan?v=1&find=width");
    await user.fill("Agreement with people", "90");
    await user.fill("Questions judged", "5000");
    await user.status("Have people label");
  });
});
