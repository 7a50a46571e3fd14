import { expect, test } from "vitest";

/** `fetch` and `XMLHttpRequest`, side by side with nginx. */
export function testRequests(site) {
  test("fetch: status, headers, body, ranges and clones", async () => {
    const seen = await site.compare(async (prefix) => {
      const url = `${prefix}notes.txt`;
      const tell = async (response) => {
        const { ok, status, statusText, type, redirected, headers } = response;
        const about = ["content-type", "content-length", "content-range"].map((name) => headers.get(name));
        if (status === 416) return [status, about[2]];
        const urls = [response.url, response.clone().url].map((it) => it.replace(prefix, ""));
        return [await response.text(), ok, status, statusText, type, redirected, about, urls];
      };
      const range = (range) => fetch(url, { headers: { range }, cache: "no-store" });
      const requests = [
        fetch(url),
        fetch(`${url}?v=3#top`),
        fetch(new URL(`${prefix}./x/../%6eotes.txt`, location)),
        fetch(new Request(url, { headers: { range: "bytes=7-" } })),
        fetch(url, { method: "head" }),
        fetch(url, { signal: new AbortController().signal }),
        fetch(`${prefix}100%25 é.txt`),
        fetch(`${prefix}empty.txt`),
        ...["bytes=0-0", "bytes=-5", "bytes=8-999", "bytes=-999", "bytes=13-"].map(range),
      ];
      const blob = await (await fetch(`${prefix}hero.png`)).blob();
      return [...(await Promise.all(requests.map(async (it) => tell(await it)))), blob.type];
    });
    expect(seen[0].slice(0, 3)).toEqual(["héllo, world", true, 200]);
    expect(seen.slice(-2)).toEqual([[416, "bytes */13"], "image/png"]);
  });

  test("fetch: abort before, during and after the answer", async () => {
    const seen = await site.compare(async (prefix) => {
      const url = `${prefix}large.bin`;
      const outcome = (promise) =>
        promise.then(
          () => "done",
          (error) => error.name ?? error,
        );
      const [during, after] = [new AbortController(), new AbortController()];
      const underWay = outcome(fetch(new Request(url, { signal: during.signal })));
      during.abort("enough");
      const response = await fetch(url, { signal: after.signal });
      after.abort();
      return [
        await outcome(fetch(url, { signal: AbortSignal.abort() })),
        await underWay,
        await outcome(response.bytes()),
      ];
    });
    expect(seen).toEqual(["AbortError", "enough", "AbortError"]);
  });

  test("XMLHttpRequest: every responseType, with its states and events", async () => {
    const seen = await site.compare(async (prefix) => {
      const ask = async (path, responseType, prepare = () => {}, method = "GET") => {
        const xhr = new XMLHttpRequest();
        const log = [];
        for (const type of ["readystatechange", "loadstart", "progress", "load", "error", "loadend"])
          xhr[`on${type}`] = ({ loaded, total }) =>
            log.push([type, xhr.readyState, xhr.status, loaded, total].join());
        xhr.open(method, prefix + path);
        xhr.responseType = responseType;
        prepare(xhr);
        xhr.send();
        await event(xhr, "loadend");
        const read = (name) => {
          try {
            const value = xhr[name];
            if (value instanceof Document) return value.documentElement.outerHTML;
            if (value instanceof Blob) return [value.type, value.size];
            return value instanceof ArrayBuffer ? [...new Uint8Array(value)] : value;
          } catch (error) {
            return error.name;
          }
        };
        const type = [
          xhr.getResponseHeader("Content-Type"),
          /^content-length: \d+\r$/m.exec(xhr.getAllResponseHeaders())[0],
        ];
        const values = ["response", "responseText", "responseXML", "statusText"].map(read);
        return {
          values,
          type,
          log,
          url: xhr.responseURL.replace(prefix, ""),
          none: xhr.getResponseHeader("x-none"),
        };
      };
      const types = ["", "text", "json", "arraybuffer", "blob", "document"];
      const paths = ["items.json", "level.xml", "notes.txt?v=1#top", "wide.txt"];
      return Promise.all([
        ...paths.flatMap((path) => types.map((type) => ask(path, type))),
        ask("empty.txt", ""),
        ask("notes.txt", "", (xhr) => xhr.overrideMimeType("text/plain; charset=x-user-defined")),
        ask("notes.txt", "", (xhr) => xhr.setRequestHeader("Range", "bytes=8-")),
        ask("notes.txt", "", undefined, "HEAD"),
      ]);
    });
    expect(seen[2].values[0]).toEqual({ sword: 9 });
    expect(seen[0].log).toHaveLength(8);
  });

  test("XMLHttpRequest: abort at every point, and using the object again", async () => {
    const seen = await site.compare(async (prefix) => {
      const run = async (act) => {
        const xhr = new XMLHttpRequest();
        const log = [];
        for (const type of ["readystatechange", "loadstart", "load", "abort", "error", "loadend"])
          xhr.addEventListener(type, () => log.push(`${type} ${xhr.readyState} ${xhr.status}`));
        const get = (url) => {
          xhr.open("GET", url);
          xhr.send();
          return event(xhr, "loadend");
        };
        await act(xhr, get, get(`${prefix}notes.txt`));
        // Anything that should not come would have come by the end of another request.
        await fetch(`${prefix}notes.txt`);
        return [log, xhr.readyState, xhr.status, xhr.responseText];
      };
      return Promise.all([
        run((xhr) => xhr.abort()),
        run((xhr, _, ended) => {
          xhr.onreadystatechange = () => xhr.readyState === 2 && xhr.abort();
          return ended;
        }),
        run((xhr, _, ended) => ended.then(() => fetch("real/empty.txt")).then(() => xhr.abort())),
        run((_, get, ended) => ended.then(() => get(`${prefix}items.json`))),
        run((_, get, ended) => ended.then(() => get("real/items.json"))),
      ]);
    });
    expect(seen[0][0].slice(-2)).toEqual(["abort 4 0", "loadend 4 0"]);
    expect(seen[3][3]).toBe('{"sword":9}');
  });

  test("XMLHttpRequest: a timeout while the stack is not ready", async () => {
    const seen = await site.run(async () => {
      served.serve(manager, { prefix: "assets/" });
      void manager.register(new Response(new ReadableStream()), { name: "silent" });
      const xhr = Object.assign(new XMLHttpRequest(), { timeout: 1 });
      xhr.open("GET", "assets/notes.txt");
      xhr.send();
      return [await event(xhr, "timeout", "load"), xhr.readyState, xhr.status];
    });
    expect(seen).toEqual(["timeout", 4, 0]);
  });
}
