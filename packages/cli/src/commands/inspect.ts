import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { describe, LoadoutError, quote, wrapError } from "@loadout/common";
import { type InspectorSource, inspectorSource } from "@loadout/inspector";
import type { Manager } from "@loadout/manager";
import { print } from "../output.ts";
import { stackLines, withStack } from "../stack.ts";

/** The same at each start, so that a page that is still open finds the command again. */
const USUAL_PORT = 5620;
const MOST_REQUEST_BYTES = 2 ** 20;
const POLICY = "default-src 'self'; img-src blob: data:; media-src blob:; frame-ancestors 'none'";

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Loadout inspector</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<link rel="stylesheet" href="/page.css"><script type="module" src="/page.js"></script>`;

/** No game loads anything here, so a preview does: the panel then has decoded sizes to show. */
function methodsOf(manager: Manager): Map<string, (...values: never[]) => Promise<unknown>> {
  const { close: _, ...source } = inspectorSource(manager);
  const preview: InspectorSource["preview"] = (resource) => {
    manager.get(resource.type, resource.name).catch(() => {});
    return source.preview(resource);
  };
  return new Map(Object.entries({ ...source, preview }));
}

/** Writes bytes as the page reads them. It looks at `this`, since a `Buffer` has been through `toJSON` by now. */
function withBase64(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const bytes = this[key];
  if (!ArrayBuffer.isView(bytes)) return value;
  return { base64: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("base64") };
}

/** Other sites can reach loopback: by a form or `fetch`, or through a name of theirs that resolves to it. */
function isOwnPage({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return (
    /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host) && (origin === undefined || origin === `http://${host}`)
  );
}

async function handlerFor(
  manager: Manager,
): Promise<(request: IncomingMessage, response: ServerResponse) => Promise<void>> {
  const methods = methodsOf(manager);
  const files = new Map<string, readonly [string, string | Uint8Array]>([
    ["/", ["text/html", PAGE]],
    ["/page.css", ["text/css", "body { margin: 0; height: 100vh; background: #14171e }"]],
    ["/page.js", ["text/javascript", await readFile(new URL("../inspect/page.js", import.meta.url))]],
  ]);
  return async (request, response) => {
    const send = (status: number, type: string, body: string | Uint8Array): void => {
      const guards = { "Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff" };
      response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store", ...guards }).end(body);
    };
    if (!isOwnPage(request)) return send(403, "text/plain", "Open the address that loadout inspect printed.");
    const file = files.get(request.url!);
    if (file) return send(200, ...file);
    const method = request.method === "POST" && methods.get(request.url!.slice(1));
    if (!method) return send(404, "text/plain", "Not found.");
    if (!(Number(request.headers["content-length"]) <= MOST_REQUEST_BYTES))
      return send(413, "text/plain", "A request needs a length, of at most 1 MiB.");
    try {
      const answer = await method(...((await json(request)) as never[]));
      send(200, "application/json", JSON.stringify(answer ?? null, withBase64));
    } catch (error) {
      send(400, "text/plain; charset=utf-8", describe(error));
    }
  };
}

async function listen(server: Server, port: string | undefined): Promise<void> {
  const tryPort = (number: number): Promise<unknown> => once(server.listen(number, "127.0.0.1"), "listening");
  const listening = port === undefined ? tryPort(USUAL_PORT).catch(() => tryPort(0)) : tryPort(Number(port));
  await listening.catch((error: unknown) => {
    throw wrapError(error, "io", `cannot serve on port ${port ?? USUAL_PORT}`);
  });
}

export async function inspect(sources: string[], { port }: { readonly port?: string }): Promise<void> {
  if (port !== undefined && (!/^\d+$/.test(port) || Number(port) > 65535))
    throw new LoadoutError("bad-argument", `a port is a number up to 65535, not ${quote(port)}.`);
  const serve = async (manager: Manager): Promise<void> => {
    const server = createServer(await handlerFor(manager));
    await listen(server, port);
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    print([...stackLines(manager), "", `The inspector is at ${url} until you press Ctrl+C.`]);
    await stopped;
    server.close().closeAllConnections();
  };
  await withStack(sources, serve, { watch: true });
}
