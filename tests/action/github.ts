// A local stand-in for GitHub's comments, pull requests and releases, as its REST documentation
// describes them.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TOKEN = "secret";
export const BOT = { login: "github-actions[bot]", type: "Bot" };
export const REPOSITORY = { id: 1, owner: { login: "o" } };
export const FORK = { id: 2, owner: { login: "stranger" } };
export const FIRST_COMMIT = "a".repeat(40);
export const SECOND_COMMIT = "b".repeat(40);

/** An answer is [status, headers, body]. */
export const refusal = (status, message, headers = {}) => [status, headers, { message }];
export const BAD_GATEWAY = refusal(502, "Server Error");
export const FORBIDDEN = refusal(403, "Resource not accessible by integration");
const NOT_FOUND = refusal(404, "Not Found");

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return server.address().port;
}

/**
 * `release` is the one of maker/noisefloor, at the tag v1: `{ files, isPrivate }`. A test may set
 * `intercept` on the result, which gets each call and a function that serves it, and gives the answer.
 */
export async function mockGitHub({ user = BOT, release = { files: {} } } = {}) {
  const github = {
    comments: [],
    pulls: [{ number: 7, head: { sha: FIRST_COMMIT, ref: "tuning", repo: REPOSITORY } }],
    calls: [],
    intercept: (_call, serve) => serve(),
  };
  const { comments } = github;
  let lastId = 9000;

  function write(comment, { body }) {
    if ([...body].length > 65_536) return refusal(422, "Validation Failed");
    if (comment) return [200, {}, Object.assign(comment, { body })];
    comments.push({ id: ++lastId, body, user });
    return [201, {}, comments.at(-1)];
  }

  function page(items, url) {
    const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
    const number = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", number + 1);
    const headers = number * size < items.length ? { link: `<${url}>; rel="next"` } : {};
    return [200, headers, structuredClone(items.slice((number - 1) * size, number * size))];
  }

  // Files are served under another host's name, as on GitHub.
  const toStorage = (name) => [302, { location: `http://localhost:${port}/storage/${name}` }];

  function releases(path, url, headers) {
    const names = Object.keys(release.files);
    if (release.isPrivate && headers.authorization !== "token reads-maker") return NOT_FOUND;
    if (path === "tags/v1") {
      const assets = names.map((name, id) => ({ name, url: new URL(`../assets/${id}`, url).href }));
      return [200, {}, { assets }];
    }
    const name = names[/^assets\/(\d+)$/.exec(path)?.[1]];
    if (!name) return NOT_FOUND;
    return headers.accept === "application/octet-stream" ? toStorage(name) : [200, {}, { name }];
  }

  function api({ method, path, headers, body }, url) {
    if (!/^(token|Bearer) (secret|reads-maker)$/.test(headers.authorization))
      return refusal(401, "Bad credentials");
    if (path === "/api/user") return user === BOT ? FORBIDDEN : [200, {}, user];
    const [, ofRelease] = path.split("/api/repos/maker/noisefloor/releases/");
    if (ofRelease) return releases(ofRelease, url, headers);
    const route = path.replace("/api/repos/o/r/", "");
    const isAsked = ({ head }) =>
      url.searchParams.get("head") === `${head.repo.owner.login}:${head.ref}`;
    if (route === "pulls") return page(github.pulls.filter(isAsked), url);
    if (route === "pulls/7") return [200, {}, structuredClone(github.pulls[0])];
    if (route === "issues/7/comments")
      return method === "GET" ? page(comments, url) : write(undefined, JSON.parse(body));
    const at = comments.findIndex(({ id }) => route === `issues/comments/${id}`);
    if (at < 0) return NOT_FOUND;
    if (method === "PATCH") return write(comments[at], JSON.parse(body));
    comments.splice(at, 1);
    return [204, {}];
  }

  function serve(call, url) {
    if (call.path.startsWith("/api/")) return api(call, url);
    const name = call.path.split("/").at(-1);
    if (!(name in release.files)) return NOT_FOUND;
    if (call.path === `/storage/${name}`) return [200, {}, release.files[name]];
    const isLink = call.path === `/maker/noisefloor/releases/download/v1/${name}`;
    return isLink && !release.isPrivate ? toStorage(name) : NOT_FOUND;
  }

  const port = await listening(
    createServer(async (request, response) => {
      const url = new URL(request.url, `http://${request.headers.host}`);
      const { method, headers } = request;
      const call = { method, path: url.pathname, headers, body: await text(request) };
      github.calls.push({ ...call, at: Date.now() });
      const answer = await github.intercept(call, () => serve(call, url));
      if (!answer) return response.destroy();
      const [status, answerHeaders, body] = answer;
      if (Buffer.isBuffer(body)) return response.end(body);
      response.writeHead(status, { "content-type": "application/json", ...answerHeaders });
      response.end(JSON.stringify(body));
    }),
  );
  return Object.assign(github, { port, url: `http://127.0.0.1:${port}` });
}

/** Gives `answer` to the next few calls that `isMeant` picks. */
export function failNext(github, count, isMeant, answer = () => BAD_GATEWAY) {
  let left = count;
  github.intercept = (call, serve) => (isMeant(call) && left-- > 0 ? answer(serve) : serve());
}

/** A proxy that leads to the mock alone. Its `hosts` are those that it was asked for. */
export async function mockProxy(github) {
  const hosts = [];
  const server = createServer().on("connect", (request, client) => {
    hosts.push(request.url);
    const target = connect(github.port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
      client.pipe(target).pipe(client);
    });
    target.on("error", () => client.destroy());
    client.on("error", () => target.destroy());
  });
  return { url: `http://127.0.0.1:${await listening(server)}`, hosts };
}
