// GitHub's API through the toolkit's client, and when to ask it again.
import { setTimeout as sleep } from "node:timers/promises";
import { getOctokit } from "@actions/github";

const TRIES = 4;
const LONGEST_WAIT_SECONDS = 60;
const TIMEOUT_SECONDS = 30;

/**
 * @typedef {ReturnType<typeof getOctokit>} Client
 * @typedef {Error & { status: number, response?: { headers: Record<string, string> } }} Refusal
 */

/** @param {string} token */
export function connect(token) {
  const client = getOctokit(token);
  client.hook.before("request", (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(1000 * TIMEOUT_SECONDS) };
  });
  return client;
}

/**
 * Whether a request failed. The client gives a lost connection or a timeout the status 500.
 * @param {unknown} error @returns {error is Refusal}
 */
export const isRefusal = (error) => error instanceof Error && "status" in error;

/** The seconds that GitHub asks us to wait, if a rate limit is why it refused. @param {Refusal} refusal */
function rateLimitWait({ status, message, response }) {
  if (status !== 403 && status !== 429) return undefined;
  const headers = response?.headers ?? {};
  if (headers["retry-after"]) return Number(headers["retry-after"]);
  if (headers["x-ratelimit-remaining"] === "0")
    return Number(headers["x-ratelimit-reset"]) - Date.now() / 1000;
  return status === 429 || /rate limit/i.test(message) ? LONGEST_WAIT_SECONDS : undefined;
}

/** Whether the same request may work later. @param {Refusal} refusal */
export const isTemporary = (refusal) =>
  refusal.status >= 500 || rateLimitWait(refusal) !== undefined;

/**
 * Does the whole work again after a temporary failure. Repeating one request would not do, as a
 * write that is answered with a 502 may have been made.
 * @template Result
 * @param {(tries: number) => Promise<Result>} work which is told the number of its try, from 1
 * @returns {Promise<Result>}
 */
export async function retried(work) {
  for (let tries = 1; ; tries++) {
    try {
      return await work(tries);
    } catch (error) {
      if (!isRefusal(error) || !isTemporary(error) || tries === TRIES) throw error;
      const seconds = rateLimitWait(error) ?? 2 ** (tries - 1);
      if (seconds > LONGEST_WAIT_SECONDS) throw error;
      await sleep(1000 * Math.max(1, seconds));
    }
  }
}
