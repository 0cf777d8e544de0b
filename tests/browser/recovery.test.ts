// Chromium alone, as only there can a test cap a page's memory and reach into its worker.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launch, visit } from "../support/browser.ts";
import { scratch } from "../support/cli.ts";

async function comparing(...flags) {
  const session = await launch("chromium", flags);
  onTestFinished(() => session.close());
  const user = await visit(session, "#compare");
  await user.fill("Run A", "id,score\nq1,1\nq2,0");
  await user.status("1 of 2");
  return user;
}

test("when memory runs out, the page says so, keeps the input and goes on", async () => {
  const user = await comparing("--js-flags=--wasm-max-mem-pages=512");
  const rows = Array.from({ length: 1_000_000 }, (_, i) => `q${i},1\n`).join("");
  await user.pick("Files for B", join(scratch({ "big.csv": `id,score\n${rows}` }), "big.csv"));
  await user.status("not enough memory");
  expect(await user.value("Run A")).toBe("id,score\nq1,1\nq2,0");
  expect(await user.text(".items")).toContain("big.csv");
  await user.click("Clear B");
  await user.status("1 of 2");
});

test("when the core traps, the page says so, keeps the input and starts another", async () => {
  const user = await comparing();
  // An answer hands over a view of the core's memory, all of which is overwritten before a comparison.
  await user.page.workers()[0].evaluate(() => {
    const { decode } = TextDecoder.prototype;
    const { stringify } = JSON;
    let memory = null;
    TextDecoder.prototype.decode = function (view) {
      memory = view.buffer;
      return decode.call(this, view);
    };
    JSON.stringify = (request) => {
      if (request.op === "compare") new Uint8Array(memory).fill(0xf0);
      return stringify(request);
    };
  });
  await user.fill("Run A", "id,old,new\nkept,0,1\nq2,1,1\nq3,1,1");
  await user.status("The calculation stopped");
  expect(await user.value("Run A")).toContain("kept,0,1");
  await user.click("Try again");
  await user.status("3 of 3 against 2 of 3");
});
