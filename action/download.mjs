// Downloads a file. The toolkit goes through the runner's proxy, and tries three times.
import { context } from "@actions/github";
import { downloadTool, HTTPError } from "@actions/tool-cache";
import { connect, isRefusal, retried } from "./github.mjs";
import { messageOf } from "./runner.mjs";

/** The parts of a URL, if it is of a release's file on the runner's own GitHub. @param {string} url */
function releaseFileAt(url) {
  const { origin, pathname } = new URL(url);
  const parts = /^\/([^/]+)\/([^/]+)\/releases\/download\/(.+)\/([^/]+)$/.exec(pathname);
  if (!parts || origin !== new URL(context.serverUrl).origin) return undefined;
  const [owner = "", repo = "", tag = "", name = ""] = parts.slice(1).map(decodeURIComponent);
  return { owner, repo, tag, name };
}

/**
 * A private release's links take no token, so its file must come through the API.
 * @param {{ owner: string, repo: string, tag: string, name: string }} file
 * @param {string} path @param {string} token
 */
async function downloadPrivate({ owner, repo, tag, name }, path, token) {
  const { repos } = connect(token).rest;
  const release = await retried(() => repos.getReleaseByTag({ owner, repo, tag })).catch(
    (error) => {
      if (!isRefusal(error) || error.status !== 404) throw error;
      throw new Error(
        `Either ${owner}/${repo} has no release ${tag}, or the token cannot read it.\n` +
          "A workflow's own token reads no other private repository: give one that does in github-token.",
      );
    },
  );
  const asset = release.data.assets.find((it) => it.name === name);
  if (!asset) throw new Error(`The release ${tag} has no file ${name}.`);
  return downloadTool(asset.url, path, `token ${token}`, { accept: "application/octet-stream" });
}

/**
 * @param {string} url @param {string} path
 * @param {string} token which is sent to GitHub's API alone
 * @returns {Promise<string>} the path
 */
export async function download(url, path, token) {
  try {
    return await downloadTool(url, path).catch((error) => {
      const file = error instanceof HTTPError && error.httpStatusCode === 404 && releaseFileAt(url);
      if (!file || !token) throw error;
      return downloadPrivate(file, path, token);
    });
  } catch (error) {
    // The message goes into a comment, and a URL's query or user may be a secret.
    const shown = url.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//");
    throw new Error(`${shown} cannot be downloaded. ${messageOf(error)}`);
  }
}
