// Why GitHub took no comment, and what to do about it.
import { context } from "@actions/github";
import { isRefusal } from "./github.mjs";
import { messageOf } from "./runner.mjs";

/** The events in which a fork's workflow gets a token that can only read. */
const EVENTS_OF_FORKS = ["pull_request", "pull_request_review", "pull_request_review_comment"];
const LONGEST_MESSAGE = 200;

/**
 * A 403 is also the answer for a rate limit, a locked conversation and an archived repository.
 * @param {unknown} error
 * @param {"integration" | "personal access token"} kind a workflow's token is an integration's
 */
const lacksPermission = (error, kind) =>
  isRefusal(error) && error.status === 403 && error.message.includes(`not accessible by ${kind}`);

/** Whether the token was refused because the pull request is a fork's. @param {unknown} error */
export function isFromFork(error) {
  const pull = context.payload.pull_request;
  return (
    lacksPermission(error, "integration") &&
    EVENTS_OF_FORKS.includes(context.eventName) &&
    pull?.head.repo?.id !== pull?.base.repo.id
  );
}

/** @param {unknown} error */
export function causeOf(error) {
  if (!isRefusal(error)) return messageOf(error);
  if (isFromFork(error))
    return "The pull request is from a fork, whose token can only read. A workflow on workflow_run can comment for it.";
  if (lacksPermission(error, "integration"))
    return 'The token lacks a permission. Add "pull-requests: write" to the job\'s permissions.';
  if (lacksPermission(error, "personal access token"))
    return "The personal token in github-token lacks the permission to write to pull requests.";
  if (error.status === 401) return "The token in github-token is wrong or has expired.";
  if (error.status === 404) return "The token in github-token cannot see this pull request.";
  // A gateway may answer with a whole page.
  const message = error.message.slice(0, LONGEST_MESSAGE).replace(/\.?$/, ".");
  return error.response
    ? `GitHub answered ${error.status}: ${message}`
    : `GitHub cannot be reached: ${message}`;
}
