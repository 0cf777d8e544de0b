// Keeps a step's comment on a pull request up to date. GitHub cannot make an edit depend on what a
// comment holds, so jobs that shared a comment could lose each other's verdicts. Each has its own.
import { getInput, notice, warning } from "@actions/core";
import { context } from "@actions/github";
import { causeOf, isFromFork } from "./causes.mjs";
import { connect, isRefusal, isTemporary, retried } from "./github.mjs";
import { codeSpan, fitted } from "./markdown.mjs";
import { findPullRequest, NoPullRequest } from "./pull-request.mjs";
import { log } from "./runner.mjs";
import {
  areTwins,
  isDealtWith,
  isReplaced,
  marker,
  newStamp,
  staleAmong,
  stampIn,
  stampLine,
} from "./stamp.mjs";

const MOST_COMMENT_BYTES = 65_536;
const LONGEST_JOB_NAME = 300;
/** After this many tries, a new comment takes the place of one that cannot be edited. */
const TRIES_TO_EDIT = 2;
/** Nobody looks for a comment after these, so its absence is only logged. */
const EVENTS_OF_BRANCHES = ["push", "schedule", "merge_group"];

/**
 * @typedef {import("./github.mjs").Client} Client
 * @typedef {import("./pull-request.mjs").PullRequest} PullRequest
 * @typedef {import("./stamp.mjs").Stamp} Stamp
 */

/** The line that tells a reader which commit and which job a verdict is of. @param {string} commit */
function caption(commit) {
  const { serverUrl, repo, runId, runNumber, runAttempt } = context;
  const home = `${serverUrl}/${repo.owner}/${repo.repo}`;
  const matrix = getInput("matrix").replace(/^null$/, "");
  const job = `${context.workflow} / ${context.job} ${matrix.replace(/\s+/g, " ")}`.trim();
  const attempt = runAttempt > 1 ? `, attempt ${runAttempt}` : "";
  return [
    `Commit [${commit.slice(0, 7)}](${home}/commit/${commit})`,
    codeSpan(job.length > LONGEST_JOB_NAME ? `${job.slice(0, LONGEST_JOB_NAME)}…` : job),
    `[run ${runNumber}${attempt}](${home}/actions/runs/${runId}/attempts/${runAttempt})`,
  ].join(" · ");
}

/** A workflow's token belongs to no user, and is refused here. @param {Client} client */
const loginOf = (client) =>
  client.rest.users.getAuthenticated().then(
    ({ data }) => data.login,
    (error) => {
      if (!isRefusal(error) || isTemporary(error)) throw error;
      return undefined;
    },
  );

/**
 * The comments with this step's key: those of this step, and the ids of those that name no step.
 * Anyone can write the marker, so a person's comment counts only if the token is that person's.
 * @param {Client} client @param {PullRequest} pull @param {Stamp} stamp
 */
async function listOwn(client, { number }, { step }) {
  const request = { ...context.repo, issue_number: number, per_page: 100 };
  const marked = (await client.paginate(client.rest.issues.listComments, request)).filter(
    ({ body }) => body?.startsWith(marker()),
  );
  const login = marked.some(({ user }) => user?.type === "User") && (await loginOf(client));
  const own = marked
    .filter(({ user }) => user && (user.type === "Bot" || user.login === login))
    .map(({ id, body = "" }) => ({ id, stamp: stampIn(body) }));
  return {
    stamped: own.flatMap(({ id, stamp }) => (stamp?.step === step ? [{ id, ...stamp }] : [])),
    unstamped: own.filter(({ stamp }) => !stamp),
  };
}

/** Whether a request found its comment, which a person or a job may have deleted. @param {Promise<unknown>} request */
const finds = (request) =>
  request.then(
    () => true,
    (error) => {
      if (isRefusal(error) && error.status === 404) return false;
      throw error;
    },
  );

/** @param {Client} client @param {PullRequest} pull */
async function isNewestCommit(client, { number, commit }) {
  const { data } = await client.rest.pulls.get({ ...context.repo, pull_number: number });
  return data.head.sha === commit;
}

/**
 * Writes the comment, unless it or a later result is there. It edits the earlier comment only if
 * there is just one, and no newer commit whose job could be editing it. Otherwise it adds one.
 * @param {Client} client @param {PullRequest} pull @param {Stamp} stamp @param {string} body
 * @param {boolean} mayEdit
 */
async function write(client, pull, stamp, body, mayEdit) {
  const { issues } = client.rest;
  const { stamped } = await listOwn(client, pull, stamp);
  if (isDealtWith(stamp, stamped)) return;
  const [only, ...others] = stamped;
  const isEdited =
    mayEdit &&
    only &&
    others.length === 0 &&
    isReplaced(only, [stamp]) &&
    (await isNewestCommit(client, pull)) &&
    (await finds(issues.updateComment({ ...context.repo, comment_id: only.id, body })));
  if (!isEdited) await issues.createComment({ ...context.repo, issue_number: pull.number, body });
}

/**
 * Of two jobs that write at once, the second to get here sees both comments.
 * @param {Client} client @param {PullRequest} pull @param {Stamp} stamp
 * @returns the step's comments, before any was deleted
 */
async function deleteStale(client, pull, stamp) {
  const { stamped, unstamped } = await listOwn(client, pull, stamp);
  for (const { id } of [...staleAmong(stamped), ...unstamped])
    await finds(client.rest.issues.deleteComment({ ...context.repo, comment_id: id }));
  return stamped;
}

/** @param {string} token @param {string} markdown */
async function comment(token, markdown) {
  if (!token) {
    notice("There is no comment, as github-token is empty. The job summary has the result.");
    return;
  }
  const client = connect(token);
  const pull = await findPullRequest(client);
  const stamp = newStamp();
  const top = `${marker()}\n${stampLine(stamp)}\n\n${caption(pull.commit)}\n\n`;
  const body = top + fitted(markdown, MOST_COMMENT_BYTES - Buffer.byteLength(top));
  const update = async (/** @type {number} */ triesToEdit) => {
    await retried((tries) => write(client, pull, stamp, body, tries <= triesToEdit));
    return retried(() => deleteStale(client, pull, stamp));
  };
  let comments = await update(TRIES_TO_EDIT);
  // Another job for this very commit has edited the comment too.
  if (!isDealtWith(stamp, comments)) comments = await update(0);
  if (isReplaced(stamp, comments))
    notice("The comment shows a later run's result. The job summary has this one.");
  else if (comments.some((other) => areTwins(other, stamp)))
    warning("Nothing tells this job's comment from another's. Give each its own comment-key.");
}

/**
 * A comment that cannot be made never changes the job's status.
 * @param {string} token @param {string} markdown
 */
export async function keepComment(token, markdown) {
  try {
    await comment(token, markdown);
  } catch (error) {
    if (error instanceof NoPullRequest) {
      const say = EVENTS_OF_BRANCHES.includes(context.eventName) ? log : notice;
      say(`There is no comment. ${error.message} The job summary has the result.`);
    } else {
      // A fork's author can do nothing about its token.
      const say = isFromFork(error) ? notice : warning;
      say(
        `The comment is missing or out of date. ${causeOf(error)} The job summary has the result.`,
      );
    }
  }
}
