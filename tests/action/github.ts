// A local stand-in for GitHub's comments API, as its REST documentation describes it.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const BOT = { login: "github-actions[bot]", type: "Bot" };

/** Each of `refusals` answers one request, in turn: [status, headers, message]. */
export async function mockGitHub({
  comments = [],
  refusals = [],
  isReadOnly = false,
  downloads = {},
} = {}) {
  const calls = [];

  function write(comment, body) {
    if (isReadOnly) return [403, {}, { message: "Resource not accessible by integration" }];
    if ([...body].length > 65_536) return [422, {}, { message: "Validation Failed" }];
    if (comment) return [200, {}, Object.assign(comment, { body })];
    comments.push({ id: 9000 + comments.length, body, user: BOT });
    return [201, {}, comments.at(-1)];
  }

  function list(url) {
    const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
    const page = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", page + 1);
    const headers = page * size < comments.length ? { link: `<${url}>; rel="next"` } : {};
    return [200, headers, comments.slice((page - 1) * size, page * size)];
  }

  function answer({ method, headers }, url, body) {
    if (headers.authorization !== "Bearer secret") return [401, {}, { message: "Bad credentials" }];
    const [status, refused, message] = refusals.shift() ?? [];
    if (status) return [status, refused, { message }];
    if (url.pathname === "/user")
      return [403, {}, { message: "Resource not accessible by integration" }];
    if (url.pathname === "/repos/o/r/issues/7/comments")
      return method === "GET" ? list(url) : write(undefined, JSON.parse(body).body);
    const comment = comments.find(({ id }) => url.pathname === `/repos/o/r/issues/comments/${id}`);
    return comment && method === "PATCH"
      ? write(comment, JSON.parse(body).body)
      : [404, {}, { message: "Not Found" }];
  }

  const server = createServer(async (request, response) => {
    if (request.url in downloads) return response.end(downloads[request.url]);
    calls.push({ method: request.method, at: Date.now() });
    const [status, headers, json] = answer(
      request,
      new URL(request.url, `http://${request.headers.host}`),
      await text(request),
    );
    response.writeHead(status, headers).end(JSON.stringify(json));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, comments, calls };
}
