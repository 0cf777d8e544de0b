// Runs the action as GitHub's runner does: with action.yml's defaults, in a folder of its own.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, scratch } from "../support/cli.ts";
import { FIRST_COMMIT, REPOSITORY, TOKEN } from "./github.ts";

const metadata = readFileSync(join(root, "action.yml"), "utf8");

function defaultInputs(matrix) {
  const expressions = { "github.token": TOKEN, "toJSON(matrix)": JSON.stringify(matrix, null, 2) };
  const defaults = metadata.matchAll(/^ {2}([\w-]+):\n(?: {4}.*\n)*? {4}default: "?(.*?)"?$/gm);
  return Object.fromEntries(
    [...defaults].map(([, name, value]) => [
      name,
      value.replace(/\$\{\{ (.*) \}\}/, (_, expression) => expressions[expression]),
    ]),
  );
}

export const pullRequest = (sha = FIRST_COMMIT, source = REPOSITORY) => ({
  pull_request: { number: 7, head: { sha, repo: source }, base: { repo: REPOSITORY } },
});

export async function act(
  github,
  inputs,
  { files = {}, event = pullRequest(), matrix = null, run = 1, env = {}, checkout = root } = {},
) {
  const cwd = scratch();
  const temp = scratch({ "event.json": JSON.stringify(event), output: "", summary: "" });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const given = Object.entries({ ...defaultInputs(matrix), ...inputs });
  const variables = {
    PATH: process.env.PATH,
    RUNNER_TEMP: temp,
    GITHUB_API_URL: `${github.url}/api`,
    GITHUB_SERVER_URL: github.url,
    GITHUB_REPOSITORY: "o/r",
    GITHUB_ACTION: "__maker_noisefloor",
    GITHUB_ACTION_REPOSITORY: "maker/noisefloor",
    GITHUB_ACTION_REF: "v1.0.0",
    GITHUB_WORKFLOW: "Evals",
    GITHUB_WORKFLOW_REF: "o/r/.github/workflows/evals.yml@refs/pull/7/merge",
    GITHUB_JOB: "gate",
    GITHUB_RUN_ID: String(500 + run),
    GITHUB_RUN_NUMBER: String(run),
    GITHUB_RUN_ATTEMPT: "1",
    GITHUB_EVENT_NAME: "pull_request",
    GITHUB_EVENT_PATH: join(temp, "event.json"),
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    ...env,
  };
  const main = join(checkout, /^ {2}main: (.*)$/m.exec(metadata)[1]);
  const [status, log] = await new Promise((resolve) =>
    execFile(process.execPath, [main], { cwd, env: variables }, (error, stdout) =>
      resolve([error?.code ?? 0, stdout]),
    ),
  );
  const read = (name) => readFileSync(join(temp, name), "utf8");
  const outputs = Object.fromEntries(
    [...read("output").matchAll(/^(\w+)<<(.+)\n([\s\S]*?)\n\2$/gm)].map(([, name, , value]) => [
      name,
      value,
    ]),
  );
  // The lines that the runner would act on, but for those that it shows only when debugging.
  const commands = log
    .replace(/^::stop-commands::(.+)\n[\s\S]*?^::\1::$/gm, "")
    .split(/[\r\n]/)
    .filter((line) => /^\s*::|##\[/.test(line) && !line.startsWith("::debug::"));
  return { status, log, commands, outputs, summary: read("summary"), cwd };
}
