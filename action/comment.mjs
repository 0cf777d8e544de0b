// Keeps one comment on a pull request up to date.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { annotate, fitted } from "./runner.mjs";

const MOST_COMMENT = 65_536;
const LONGEST_WAIT_SECONDS = 60;
const TRIES = 3;
const PAGE = 100;

/** @typedef {{ id: number, body?: string, user: { login: string, type: string } | null }} Comment */

class Refused extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(`GitHub answered ${status}: ${message}`);
    this.isForbidden = status === 403 && !/rate limit/i.test(message);
  }
}

/**
 * The seconds that GitHub asks us to wait, if a rate limit is why it refused.
 * @param {Response} response @param {string} message
 */
function waitAfter({ status, headers }, message) {
  if (status !== 403 && status !== 429) return undefined;
  if (headers.has("retry-after")) return Number(headers.get("retry-after"));
  if (headers.get("x-ratelimit-remaining") === "0")
    return Number(headers.get("x-ratelimit-reset")) - Date.now() / 1000;
  return status === 429 || /rate limit/i.test(message) ? 60 : undefined;
}

/** @param {string} token @param {string} method @param {string} path @param {object} [body] */
async function call(token, method, path, body) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(`${process.env.GITHUB_API_URL}${path}`, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        "user-agent": "noisefloor",
        "x-github-api-version": "2022-11-28",
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(30_000),
    });
    if (response.ok)
      return {
        json: await response.json(),
        hasNext: /rel="next"/.test(response.headers.get("link") ?? ""),
      };
    const { message = "" } = await response.json().catch(() => ({}));
    const wait = waitAfter(response, message) ?? Infinity;
    if (wait > LONGEST_WAIT_SECONDS || tries === TRIES) throw new Refused(response.status, message);
    await sleep(1000 * Math.max(1, wait));
  }
}

/**
 * Anyone can write the marker, so a comment counts only if it is of the token's own account.
 * @param {string} token @param {string} path @param {string} marker
 */
async function findOwn(token, path, marker) {
  // A workflow's token belongs to no user, and is refused here.
  const whoAmI = () =>
    call(token, "GET", "/user").then(
      ({ json }) => json.login,
      () => undefined,
    );
  for (let page = 1, hasNext = true; hasNext; page++) {
    const found = await call(token, "GET", `${path}?per_page=${PAGE}&page=${page}`);
    for (const { id, body, user } of /** @type {Comment[]} */ (found.json)) {
      if (
        body?.startsWith(marker) &&
        (user?.type === "Bot" || (user && user.login === (await whoAmI())))
      )
        return id;
    }
    hasNext = found.hasNext;
  }
  return undefined;
}

/**
 * A comment that cannot be made never changes the job's status.
 * @param {string} token @param {string} key @param {string} markdown
 */
export async function keepComment(token, key, markdown) {
  const { GITHUB_EVENT_PATH: eventPath, GITHUB_REPOSITORY: repository } = process.env;
  const marker = `<!-- noisefloor ${createHash("sha256").update(key).digest("hex").slice(0, 16)} -->\n`;
  try {
    const number = eventPath && JSON.parse(readFileSync(eventPath, "utf8")).pull_request?.number;
    if (!Number.isInteger(number) || !token) return;
    const issues = `/repos/${repository}/issues`;
    const body = marker + fitted(markdown, MOST_COMMENT - marker.length);
    const id = await findOwn(token, `${issues}/${number}/comments`, marker);
    if (id === undefined) await call(token, "POST", `${issues}/${number}/comments`, { body });
    else await call(token, "PATCH", `${issues}/comments/${id}`, { body });
  } catch (error) {
    if (error instanceof Refused && error.isForbidden)
      annotate(
        "notice",
        "The token cannot comment, as is usual for a fork. The job summary has the result.",
      );
    else annotate("warning", `The comment is not up to date. ${error}`);
  }
}
