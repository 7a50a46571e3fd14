import { createServer } from "node:http";
import sirv from "sirv";

/** Starts a server on loopback. `requests` logs what it was asked. */
export async function serve(handler) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, method: request.method, headers: request.headers });
    handler(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** Serves folders, with ranges and ETags. The first that has a file answers. */
export function serveFolders(folders, headers = {}) {
  const handlers = folders.map((folder) => sirv(folder, { dev: true, etag: true }));
  return serve((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const tryFrom = (i) => handlers[i](request, response, handlers[i + 1] && (() => tryFrom(i + 1)));
    tryFrom(0);
  });
}
