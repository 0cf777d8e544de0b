// The manual's examples are real. A page's blocks run in order, in one copy of examples/.
//
// - A `text` block right after a block of `sh`, `js` or `python` is all that it prints. A last line
//   of `…` says that the rest is left off.
// - With no such block, the `noisefloor` lines of `sh` must exit with 0, and `js` and `python` must
//   print what the comments on their printing lines say.
// - Any other block under a paragraph that names `examples/FILE` is the first lines of that file.
//
// `npm run docs -- PAGE` rewrites a page's outputs and inputs, and keeps the length of those cut short.
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { loadCore } from "../scripts/core.mjs";
import { pagesOf } from "../scripts/describe.mjs";
import { COMMANDS } from "../wasm/generated/commands.ts";
import { root } from "./support/cli.ts";
import { blocksOf, isCode, pages, run, textOf, workplace } from "./support/manual.ts";

const updates = process.env.NOISEFLOOR_UPDATE_DOCS === "1";

const linesOf = (text) => text.match(/.*\n|.+/g) ?? [];
const commandsIn = (code) => code.match(/^noisefloor (.*\\\n)*.*/gm) ?? [];

/** As much of `whole` as the block `shown` has room for. */
function excerpt(whole, shown, { mayBeCutUnmarked = false } = {}) {
  const lines = linesOf(shown);
  const all = linesOf(whole.replace(/(?<=[^\n])$/, "\n"));
  if (lines.at(-1) === "…\n") {
    // What was cut between paragraphs still is, when they come to wrap otherwise.
    const joint = lines.at(-2) === "\n" ? "\n\n" : "\n";
    const count = shown.split(joint).length - (joint === "\n" ? 2 : 1);
    const parts = whole.trimEnd().split(joint);
    if (parts.length > count) return [...parts.slice(0, count), "…\n"].join(joint);
    return all.join("");
  }
  return (mayBeCutUnmarked ? all.slice(0, lines.length) : all).join("");
}

/** The first lines of the file that the paragraph above a block names; the last, of several. */
function inputShownBy({ lead, code }) {
  const heads = [...lead.matchAll(/`(examples\/[^`\s*]+)`/g)]
    .map(([, path]) => join(root, path))
    .filter((path) => statSync(path).isFile())
    .map((path) => excerpt(readFileSync(path, "utf8"), code, { mayBeCutUnmarked: true }));
  return heads.includes(code) ? code : heads.at(-1);
}

function checkWithoutOutput({ language, code }, cwd) {
  if (language === "sh") {
    for (const command of commandsIn(code)) {
      const { status, printed } = run(language, command, cwd);
      expect.soft(status, `${command}\n${printed}`).toBe(0);
    }
    return;
  }
  const promised = [...code.matchAll(/(?:console\.log|print)\(.* (?:\/\/|#) (.*)/g)];
  const printed = promised.map(([, line]) => `${line}\n`).join("");
  expect.soft(run(language, code, cwd), code).toEqual({ status: 0, printed });
}

/** Each block that shows an input or an output, with what it should hold. */
function* shownIn(text) {
  const cwd = workplace();
  const blocks = blocksOf(text);
  for (let at = 0; at < blocks.length; at++) {
    const [block, next] = [blocks[at], blocks[at + 1]];
    if (isCode(block) && next?.language === "text" && !next.lead) {
      const { printed } = run(block.language, block.code, cwd);
      yield { ...next, about: block.code, real: excerpt(printed, next.code) };
      at++;
    } else if (isCode(block)) {
      checkWithoutOutput(block, cwd);
    } else {
      const real = inputShownBy(block);
      if (real !== undefined) yield { ...block, about: block.lead, real };
    }
  }
}

test.each(pages)("the examples of %s are real", (path) => {
  let text = textOf(path);
  const stale = [...shownIn(text)].filter(({ code, real }) => code !== real);
  if (!updates) for (const { code, real, about } of stale) expect.soft(code, about).toBe(real);
  else if (stale.length) {
    for (const { start, code, real } of stale.reverse())
      text = text.slice(0, start) + real + text.slice(start + code.length);
    writeFileSync(join(root, path), text);
  }
});

test("the manual has an example of every command", () => {
  const used = pages
    .flatMap((path) => blocksOf(textOf(path)))
    .flatMap(({ language, code }) => (language === "sh" ? commandsIn(code) : []))
    .map((command) => command.split(" ")[1]);
  expect(COMMANDS.map(({ name }) => name).filter((name) => !used.includes(name))).toEqual([]);
});

test("the generated pages say what the core says of itself", async () => {
  const ask = await loadCore();
  for (const [name, text] of Object.entries(pagesOf(ask({ op: "describe" }))))
    expect.soft(textOf(`docs/${name}`), `npm run build rewrites docs/${name}`).toBe(text);
});

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

test.each(pages)("every link of %s leads to a file, and to a heading that it has", (path) => {
  const links = [...textOf(path).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(path), file) : path;
    if (!existsSync(join(root, target))) return true;
    return (
      anchor &&
      !textOf(target)
        .match(/(?<=^#+ ).*/gm)
        .map(anchorOf)
        .includes(anchor)
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
