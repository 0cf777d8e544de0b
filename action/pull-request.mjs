// Finds the pull request that the workflow's event is about.
import { context } from "@actions/github";
import { retried } from "./github.mjs";

/** @typedef {{ number: number, commit: string }} PullRequest with the commit that was judged */

/** Says why there is no pull request to comment on. */
export class NoPullRequest extends Error {}

/**
 * The event lists no pull request for a fork's run, so it is found by its branch.
 * @param {import("./github.mjs").Client} client
 * @returns {Promise<PullRequest>}
 */
async function ofTriggeringRun(client) {
  const { event, head_repository: source, head_branch, head_sha } = context.payload.workflow_run;
  if (!event.startsWith("pull_request"))
    throw new NoPullRequest(`The run before this one was for ${event}, and not a pull request.`);
  if (!source) throw new NoPullRequest("The pull request's repository has been deleted.");
  const head = `${source.owner.login}:${head_branch}`;
  const open = await retried(() =>
    client.paginate(client.rest.pulls.list, { ...context.repo, state: "open", head }),
  );
  const numbers = open.filter((it) => it.head.repo?.id === source.id).map((it) => it.number);
  if (numbers[0] === undefined) throw new NoPullRequest(`${head} has no open pull request.`);
  if (numbers.length > 1)
    throw new NoPullRequest(
      `${head} has the open pull requests ${numbers.join(" and ")}, and the event does not say which was run.`,
    );
  return { number: numbers[0], commit: head_sha };
}

/**
 * @param {import("./github.mjs").Client} client
 * @returns {Promise<PullRequest>}
 */
export async function findPullRequest(client) {
  const { pull_request: pull, workflow_run: triggeringRun } = context.payload;
  // GITHUB_SHA is a merge commit, which the pull request's page never shows.
  if (pull) return { number: pull.number, commit: pull.head.sha };
  if (triggeringRun) return ofTriggeringRun(client);
  throw new NoPullRequest(`The event ${context.eventName} names no commit of a pull request.`);
}
