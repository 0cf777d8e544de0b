// What the hosts make of the core's table of options and registry of codes.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { declarations } from "../../wasm/declarations.ts";
import { SEVERITIES } from "../../wasm/generated/codes.ts";
import { cli, isNode, root, spawnCli } from "../support/cli.ts";
import { withoutRecord } from "../support/record.ts";
import { vectorFiles, vectorsIn } from "../support/vectors.ts";

/** These start no command line, so once is enough. */
const withoutHost = test.runIf(isNode);

const flagOf = ({ name }) => `--${name.replaceAll("_", "-")}`;

test.each(["power", "summarize", "compare", "leaderboard", "gate", "agreement", "import"])(
  "the full help of %s lists the options that are declared for it, and no others",
  (command) => {
    const listed = spawnCli([command, "--help", "--full"]).stdout.match(
      /(?<=^ {2}(-\w, )?)--[\w-]+/gm,
    );
    const declared = declarations
      .filter(({ operations }) => operations.includes(command))
      .filter(({ offered }) => ["everywhere", "as_flag"].includes(offered));
    expect(listed.sort()).toEqual([...declared.map(flagOf), "--help"].sort());
    const usual = spawnCli([command, "--help"]).stdout;
    expect(usual.match(/^ {2}-/gm).length).toBeLessThan(15);
    expect(usual).toContain("--help --full");
  },
);

test("a flag that is left out has its declared default", () => {
  const usual = declarations.filter(
    (option) =>
      option.default &&
      option.offered === "everywhere" &&
      option.operations.includes("leaderboard"),
  );
  const flags = usual.flatMap((option) => [flagOf(option), option.default]);
  expect(flags).toContain("--draws");
  const board = cli("leaderboard", "15/20", "17/20");
  expect(board.status).toBe(0);
  const spelt = cli("leaderboard", "15/20", "17/20", ...flags);
  expect(withoutRecord(spelt.result)).toEqual(withoutRecord(board.result));
});

withoutHost(
  "every message has a registered code, and names declared options as data, never as flags",
  () => {
    const messages = [];
    JSON.stringify(vectorFiles.flatMap(vectorsIn), (_, value) => {
      if (value?.code && value.message) messages.push(value);
      return value;
    });
    expect(messages.length).toBeGreaterThan(100);
    const flags = new RegExp(`(${declarations.map(flagOf).join("|")})\\b`);
    const names = declarations.map(({ name }) => name);
    for (const { code, message, options = [], choices = [] } of messages) {
      expect(Object.keys(SEVERITIES)).toContain(code);
      expect(message).not.toMatch(flags);
      for (const { option } of [...options, ...choices]) expect(names).toContain(option);
    }
  },
);

const sourcesUnder = (folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => /\.([ch]pp|ts|py)$/.test(path))
    .map((path) => [path, readFileSync(join(root, folder, path), "utf8")]);

withoutHost("every code of the registry is named by some test that needs no samples", () => {
  const texts = sourcesUnder("tests").filter(([path]) => !path.startsWith("samples"));
  const isNamed = (code) => texts.some(([, text]) => text.includes(`"${code}"`));
  expect(Object.keys(SEVERITIES).filter((code) => !isNamed(code))).toEqual([]);
});

withoutHost("a folder of the analyses includes only those before it", () => {
  const order = [
    "infer",
    "extras",
    "agreement",
    "fixed",
    "plan",
    "decide",
    "summary",
    "compare",
    "board",
    "suite",
    "gate",
  ];
  const backwards = sourcesUnder("core/analysis").flatMap(([path, text]) =>
    [...text.matchAll(/#include "analysis\/(\w+)\//g)]
      .filter(([, folder]) => order.indexOf(folder) > order.indexOf(path.split("/")[0]))
      .map(([line]) => `${path}: ${line}`),
  );
  expect(backwards).toEqual([]);
});
