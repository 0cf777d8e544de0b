// Where the action gets its program and its toolkit: from a release's commit, a tarball, or npm.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { root, scratch } from "../support/cli.ts";
import { failNext, mockGitHub, mockProxy } from "./github.ts";
import { act } from "./runner.ts";

const PINNED = { GITHUB_ACTION_REF: "c".repeat(40) };
const LINK = "/maker/noisefloor/releases/download/v1/noisefloor.tgz";
/** The toolkit waits 10 to 20 seconds between downloads, unless these are set. */
const NO_WAIT = {
  NODE_OPTIONS: `--import=data:text/javascript,${["MIN", "MAX"]
    .map((end) => `globalThis.TEST_DOWNLOAD_TOOL_RETRY_${end}_SECONDS=0`)
    .join(";")}`,
};

const packed = mkdtempSync(join(tmpdir(), "noisefloor-action-"));
let tarball: string;
let bytes: Buffer;
let checksum: string;
beforeAll(() => {
  const pack = ["pack", "--ignore-scripts", "--silent", "--pack-destination", packed];
  tarball = join(packed, execFileSync("npm", pack, { cwd: root, encoding: "utf8" }).trim());
  bytes = readFileSync(tarball);
  checksum = createHash("sha256").update(bytes).digest("hex");
});
afterAll(() => rmSync(packed, { recursive: true }));

const withRelease = (settings = {}) =>
  mockGitHub({ release: { files: { "noisefloor.tgz": bytes }, ...settings } });
const passed = { status: 0, outputs: { verdict: "pass" }, commands: [] };
const refused = (text) => ({
  status: 1,
  outputs: { verdict: "error" },
  summary: expect.stringContaining(text),
});

/** The action's files outside the project, as the runner unpacks a commit. */
function commit({ isRelease }) {
  const folder = scratch();
  const filter = (path) => isRelease || basename(path) !== "node_modules";
  for (const name of ["package.json", "action", ...(isRelease ? ["dist"] : [])])
    cpSync(join(root, name), join(folder, name), { recursive: true, filter });
  return folder;
}

test("a release's commit, pinned by SHA, fetches nothing and needs no npm, shell or tar", async () => {
  const github = await mockGitHub();
  const settings = { checkout: commit({ isRelease: true }), env: { ...PINNED, PATH: scratch() } };
  expect(await act(github, { runs: "20/20", comment: "false" }, settings)).toMatchObject(passed);
  expect(github.calls).toEqual([]);
});

describe("a commit that is no release", () => {
  /** With an npm that gives the locked packages from the project, and so needs no registry. */
  function withNpm() {
    const installed = join(root, "action/node_modules");
    const script = `[ "$1 $2" = "ci --ignore-scripts" ] && [ -f package-lock.json ] && ln -s "${installed}" .`;
    const bin = scratch({ npm: `#!/bin/sh\n${script}\n` });
    chmodSync(join(bin, "npm"), 0o755);
    const env = { ...PINNED, PATH: `${bin}${delimiter}${process.env.PATH}` };
    return { checkout: commit({ isRelease: false }), env };
  }

  test("installs its toolkit, and runs the tarball that it is given", async () => {
    const result = await act(await mockGitHub(), { runs: "20/20", tarball }, withNpm());
    expect(result).toMatchObject(passed);
  });

  test("runs no tarball that it is not given", async () => {
    const github = await withRelease();
    expect(await act(github, { runs: "20/20" }, withNpm())).toMatchObject(refused("not a release"));
    expect(github.calls.filter(({ path }) => path.includes("releases"))).toEqual([]);
  });

  test("says that it needs npm", async () => {
    const settings = { checkout: commit({ isRelease: false }), env: { PATH: scratch() } };
    expect(await act(await mockGitHub(), { runs: "20/20", tarball }, settings)).toMatchObject({
      status: 1,
      commands: [expect.stringMatching(/^::error::.*needs npm/)],
    });
  });
});

describe("a tarball's URL", () => {
  const inputs = (github, more = {}) => ({ runs: "20/20", tarball: github.url + LINK, ...more });

  test("needs the right checksum if the action is pinned by SHA", async () => {
    const github = await withRelease();
    const pinned = (given) =>
      act(github, inputs(github, { "tarball-sha256": given, comment: "false" }), { env: PINNED });
    expect(await pinned("")).toMatchObject(refused("tarball-sha256"));
    expect(github.calls).toEqual([]);
    expect(await pinned("0".repeat(64))).toMatchObject(refused(`Its SHA-256 is ${checksum}`));
    expect(await pinned(`sha256:${checksum.toUpperCase()}`)).toMatchObject(passed);
  });

  test("is tried again after a 502", async () => {
    const github = await withRelease();
    failNext(github, 1, ({ path }) => path === LINK);
    expect(await act(github, inputs(github), { env: NO_WAIT })).toMatchObject(passed);
  });

  test("may be of a private release, whose token only the API is sent", async () => {
    const github = await withRelease({ isPrivate: true });
    const result = await act(github, inputs(github, { "github-token": "reads-maker" }));
    expect(result).toMatchObject(passed);
    const others = github.calls.filter(({ path }) => !path.startsWith("/api/"));
    expect(others.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
    expect(await act(github, inputs(github))).toMatchObject(refused("the token cannot read it"));
  });

  test("is reached through the runner's proxy, and so is the API", async () => {
    const github = await withRelease();
    const proxy = await mockProxy(github);
    // The toolkit uses no proxy for 127.0.0.1, so the mock goes by other names for it.
    const [api, files] = ["api", "files"].map((name) => `${name}.localhost:${github.port}`);
    const env = { http_proxy: proxy.url, GITHUB_API_URL: `http://${api}/api` };
    const result = await act(github, { runs: "20/20", tarball: `http://${files}${LINK}` }, { env });
    expect(result).toMatchObject(passed);
    expect(new Set(proxy.hosts)).toEqual(new Set([api, files]));
    expect(github.comments).toHaveLength(1);
  });

  test("that fails is named without its query", async () => {
    const github = await mockGitHub();
    const url = `${github.url}/missing.tgz`;
    const result = await act(github, { runs: "20/20", tarball: `${url}?signature=hidden` });
    expect(result).toMatchObject(refused(`${url} cannot be downloaded`));
    expect(github.comments[0].body).not.toContain("hidden");
  });
});

test("a tarball's path may be a pattern", async () => {
  const files = { "out/noisefloor-1.tgz": bytes };
  const result = await act(await mockGitHub(), { runs: "20/20", tarball: "out/*.tgz" }, { files });
  expect(result).toMatchObject(passed);
});

test.each([
  [{ tarball: "*.tgz" }, "Which is the tarball: a.tgz or b.tgz?"],
  [{ tarball: "c.tgz" }, "does not exist"],
  [{ tarball: "a.tgz" }, "cannot be unpacked"],
  [{ tarball: "a.tgz", "tarball-sha256": "0" }, "was not run"],
  [{ "tarball-sha256": "0" }, "needs the input tarball"],
])("%o is refused", async (inputs, reason) => {
  const files = { "a.tgz": "<html>", "b.tgz": "<html>" };
  const result = await act(await mockGitHub(), { runs: "20/20", ...inputs }, { files });
  expect(result).toMatchObject(refused(reason));
});
