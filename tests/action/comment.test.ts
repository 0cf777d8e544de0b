// The action's comments, when jobs are many, late or at once, and when GitHub fails.
import { describe, expect, test } from "vitest";
import {
  BAD_GATEWAY,
  BOT,
  FIRST_COMMIT,
  FORBIDDEN,
  FORK,
  failNext,
  mockGitHub,
  REPOSITORY,
  refusal,
  SECOND_COMMIT,
} from "./github.ts";
import { act, pullRequest } from "./runner.ts";

const PASS = { runs: "20/20" };
const FAIL = { runs: "10/20" };

const verdicts = ({ comments }) => comments.map(({ body }) => /^## (\w+)/m.exec(body)?.[1]);
const isWrite = ({ method }) => method !== "GET";
const isEdit = ({ method }) => method === "PATCH";

/** Moves the pull request on, and gives the settings of the run that this starts. */
function push(github) {
  github.pulls[0].head.sha = SECOND_COMMIT;
  return { run: 2, event: pullRequest(SECOND_COMMIT) };
}

/** Holds back the next write until `meanwhile` is done, as a slow network might. */
function delayNextWrite(github, meanwhile) {
  failNext(github, 1, isWrite, async (serve) => {
    await meanwhile();
    return serve();
  });
}

describe("each job's verdict stands", () => {
  test("in a matrix, from one commit to the next", async () => {
    const github = await mockGitHub();
    await act(github, FAIL, { matrix: { model: "small" } });
    await act(github, PASS, { matrix: { model: "large" } });
    expect(verdicts(github)).toEqual(["Fail", "Pass"]);
    expect(github.comments[0].body).toContain('Evals / gate { "model": "small" }');
    await act(github, FAIL, { ...push(github), matrix: { model: "large" } });
    expect(verdicts(github)).toEqual(["Fail", "Fail"]);
  });

  test.each([
    ["job", { GITHUB_JOB: "other" }],
    ["step", { GITHUB_ACTION: "__maker_noisefloor_2" }],
    ["workflow", { GITHUB_WORKFLOW_REF: "o/r/.github/workflows/other.yml@refs/pull/7/merge" }],
    ["key", { "INPUT_COMMENT-KEY": "other" }],
  ])("beside that of another %s", async (_, env) => {
    const github = await mockGitHub();
    await act(github, FAIL);
    expect((await act(github, PASS, { run: 2, env })).commands).toEqual([]);
    expect(verdicts(github)).toEqual(["Fail", "Pass"]);
  });

  test("when nothing tells two jobs apart, until a later run", async () => {
    const github = await mockGitHub();
    await act(github, FAIL);
    expect((await act(github, PASS)).commands).toEqual([
      expect.stringMatching(/^::warning::.*comment-key/),
    ]);
    await act(github, PASS, { env: { GITHUB_RUN_ATTEMPT: "2" } });
    expect(verdicts(github)).toEqual(["Fail", "Pass", "Pass"]);
    const next = push(github);
    await Promise.all([act(github, FAIL, next), act(github, PASS, next)]);
    expect(verdicts(github).sort()).toEqual(["Fail", "Pass"]);
    for (const { body } of github.comments) expect(body).toContain(SECOND_COMMIT);
  });
});

describe("no stale verdict stays", () => {
  test("a later run or attempt edits the comment, which names its commit", async () => {
    const github = await mockGitHub();
    await act(github, PASS);
    const [{ id, body }] = github.comments;
    expect(body).toContain(`Commit [aaaaaaa](${github.url}/o/r/commit/${FIRST_COMMIT})`);
    const next = push(github);
    await act(github, FAIL, next);
    expect(github.comments).toMatchObject([{ id, body: expect.stringMatching(/bbbbbbb.*Fail/s) }]);
    await act(github, PASS, { ...next, env: { GITHUB_RUN_ATTEMPT: "2" } });
    expect(github.comments).toMatchObject([
      { id, body: expect.stringMatching(/run 2, attempt 2.*## Pass/s) },
    ]);
  });

  test("an earlier commit's job that ends late leaves the comment alone", async () => {
    const github = await mockGitHub();
    await act(github, FAIL, push(github));
    expect((await act(github, PASS)).commands).toEqual([expect.stringContaining("a later run's")]);
    expect(verdicts(github)).toEqual(["Fail"]);
  });

  test.each([
    ["no comment yet", false],
    ["a comment of an earlier run", true],
  ])("when two commits' jobs write at once, with %s", async (_, hasComment) => {
    const github = await mockGitHub();
    if (hasComment) await act(github, PASS, { run: 0 });
    const next = push(github);
    delayNextWrite(github, () => act(github, FAIL, next));
    await act(github, PASS);
    expect(verdicts(github)).toEqual(["Fail"]);
  });

  test("when an edit is at once overwritten with an earlier run's", async () => {
    const github = await mockGitHub();
    await act(github, PASS);
    const { body } = github.comments[0];
    failNext(github, 1, isEdit, (serve) => {
      const answer = serve();
      github.comments[0].body = body;
      return answer;
    });
    await act(github, FAIL, { run: 2 });
    expect(verdicts(github)).toEqual(["Fail"]);
  });

  test.each([
    ["an edit meets a 502", 1, isEdit, () => BAD_GATEWAY],
    ["every edit meets a 502", Infinity, isEdit, () => BAD_GATEWAY],
    ["the connection is lost", 1, () => true, () => undefined],
  ])("when %s", async (_, ...failure) => {
    const github = await mockGitHub();
    await act(github, PASS);
    failNext(github, ...failure);
    expect((await act(github, FAIL, push(github))).commands).toEqual([
      expect.stringMatching(/^::error::/),
    ]);
    expect(verdicts(github)).toEqual(["Fail"]);
  });

  test("when the comment is deleted just before its edit", async () => {
    const github = await mockGitHub();
    await act(github, PASS);
    delayNextWrite(github, () => github.comments.pop());
    await act(github, FAIL, push(github));
    expect(verdicts(github)).toEqual(["Fail"]);
  });

  test("a comment that was made despite a 502 is not made again", async () => {
    const github = await mockGitHub();
    failNext(github, 1, isWrite, (serve) => serve() && BAD_GATEWAY);
    expect((await act(github, PASS)).commands).toEqual([]);
    expect(github.calls.filter(isWrite)).toHaveLength(1);
    expect(verdicts(github)).toEqual(["Pass"]);
  });

  test("a second copy is deleted, and so is a comment that names no step", async () => {
    const github = await mockGitHub();
    await act(github, PASS);
    const { body } = github.comments[0];
    const unstamped = `${body.split("\n")[0]}\n## Pass\n`;
    github.comments.push({ id: 1, body, user: BOT }, { id: 2, body: unstamped, user: BOT });
    await act(github, FAIL, push(github));
    expect(verdicts(github)).toEqual(["Fail"]);
  });
});

test.each([
  ["a workflow's", BOT],
  ["a person's", { login: "owner", type: "User" }],
])("%s token finds its comment on a later page, and leaves a stranger's copy", async (_, user) => {
  const github = await mockGitHub({ user });
  await act(github, PASS);
  const { body } = github.comments[0];
  github.comments.unshift(
    { id: 1, body, user: { login: "someone", type: "User" } },
    ...Array.from({ length: 230 }, (_, at) => ({
      id: at + 2,
      body: "Looks good",
      user: at % 2 ? BOT : null,
    })),
  );
  await act(github, FAIL, push(github));
  expect(github.comments).toHaveLength(232);
  expect(github.comments[0].body).toBe(body);
  expect(github.comments.at(-1).body).toContain("## Fail");
});

test("a matrix's values stay text", async () => {
  const github = await mockGitHub();
  await act(github, PASS, { matrix: { model: "` @team ``\n# Fail" } });
  expect(github.comments[0].body).toContain(
    '``` Evals / gate { "model": "` @team ``\\n# Fail" } ```',
  );
});

test("a short rate limit is waited out, and a long one is not", async () => {
  const patient = await mockGitHub();
  const limit = refusal(429, "You have exceeded a secondary rate limit", { "retry-after": "2" });
  failNext(
    patient,
    1,
    () => true,
    () => limit,
  );
  await act(patient, PASS);
  expect(patient.comments).toHaveLength(1);
  expect(patient.calls[1].at - patient.calls[0].at).toBeGreaterThan(1990);
  const spent = await mockGitHub();
  spent.intercept = () =>
    refusal(403, "API rate limit exceeded", {
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": String(Math.round(Date.now() / 1000) + 3000),
    });
  expect(await act(spent, PASS)).toMatchObject({
    status: 0,
    commands: [expect.stringMatching(/^::warning::.*rate limit/)],
  });
  expect(spent.calls).toHaveLength(1);
});

describe("a missing comment is put down to its true cause", () => {
  const fromFork = pullRequest(FIRST_COMMIT, FORK);
  const onEvent = (name, event) => ({ event, env: { GITHUB_EVENT_NAME: name } });
  const LACKS = /^::warning::(?!.*fork).*pull-requests: write/;

  test.each([
    ["a fork", FORBIDDEN, { event: fromFork }, /^::notice::.*from a fork/],
    ["a missing permission", FORBIDDEN, {}, LACKS],
    [
      "a missing permission, in pull_request_target",
      FORBIDDEN,
      onEvent("pull_request_target", fromFork),
      LACKS,
    ],
    [
      "a personal token",
      refusal(403, "Resource not accessible by personal access token"),
      {},
      /^::warning::.*personal token/,
    ],
    [
      "a locked conversation",
      refusal(403, "Unable to create comment because issue is locked."),
      { event: fromFork },
      /^::warning::(?!.*fork).*is locked/,
    ],
    ["a repository that is hidden", refusal(404, "Not Found"), {}, /^::warning::.*cannot see/],
    ["an outage", BAD_GATEWAY, {}, /^::warning::.*out of date.*502/],
    ["a wrong token", FORBIDDEN, { env: { "INPUT_GITHUB-TOKEN": "old" } }, /^::warning::.*expired/],
    ["no token", FORBIDDEN, { env: { "INPUT_GITHUB-TOKEN": "" } }, /^::notice::.*is empty/],
    [
      "an event with no commit",
      FORBIDDEN,
      onEvent("issue_comment", { issue: { number: 7 } }),
      /^::notice::.*issue_comment/,
    ],
  ])("%s", async (_, answer, settings, cause) => {
    const github = await mockGitHub();
    failNext(github, Infinity, isWrite, () => answer);
    expect(await act(github, PASS, settings)).toMatchObject({
      status: 0,
      summary: expect.stringContaining("## Pass"),
      commands: [expect.stringMatching(cause)],
    });
  });

  test("a push says so in the log alone", async () => {
    const { commands, log } = await act(await mockGitHub(), PASS, onEvent("push", {}));
    expect(commands).toEqual([]);
    expect(log).toContain("There is no comment. The event push");
  });
});

describe("on workflow_run", () => {
  const after = (changes = {}) => ({
    env: { GITHUB_EVENT_NAME: "workflow_run" },
    event: {
      workflow_run: {
        event: "pull_request",
        workflow_id: 3,
        run_number: 10,
        head_sha: FIRST_COMMIT,
        head_branch: "tuning",
        head_repository: FORK,
        pull_requests: [],
        ...changes,
      },
    },
  });

  async function withFork() {
    const github = await mockGitHub();
    const { head } = github.pulls[0];
    head.repo = FORK;
    github.pulls.push({ number: 8, head: { ...head, repo: REPOSITORY } });
    return github;
  }

  test("a fork's pull request is found by its branch, and the later commit's verdict stays", async () => {
    const github = await withFork();
    await act(github, FAIL, after({ run_number: 11, head_sha: SECOND_COMMIT }));
    await act(github, PASS, { ...after(), run: 2 });
    expect(verdicts(github)).toEqual(["Fail"]);
    expect(github.comments[0].body).toContain(SECOND_COMMIT);
  });

  test.each([
    [{ event: "push" }, /was for push/],
    [{ head_branch: "merged" }, /stranger:merged has no open pull request/],
    [{ head_repository: null }, /has been deleted/],
  ])("%o gets no comment, and the reason", async (changes, reason) => {
    const github = await withFork();
    expect((await act(github, PASS, after(changes))).commands).toEqual([
      expect.stringMatching(reason),
    ]);
    expect(github.comments).toEqual([]);
  });

  test("of a branch's two pull requests, neither is guessed", async () => {
    const github = await withFork();
    github.pulls.push({ ...github.pulls[0], number: 9 });
    expect((await act(github, PASS, after())).commands).toEqual([
      expect.stringContaining("7 and 9"),
    ]);
    expect(github.comments).toEqual([]);
  });
});
