import { override, shadow } from "./override.ts";
import { isRead, replyTo } from "./reply.ts";
import { claim, mayBeAtlas, noteFromServer } from "./sites.ts";

/** Gives a made-up response, and its clones, what only one from the network has. */
function asFetched(response: Response, url: string, signal?: AbortSignal | null): Response {
  const native = Response.prototype;
  const members: Record<string, unknown> = {
    url,
    type: "basic",
    clone: () => asFetched(native.clone.call(response), url, signal),
  };
  // Until its body has been read, a response can still be aborted.
  for (const name of signal ? (["arrayBuffer", "blob", "bytes", "json", "text"] as const) : []) {
    members[name] = async () =>
      signal!.aborted ? Promise.reject(signal!.reason) : native[name].call(response);
  }
  shadow(response, members);
  return response;
}

function noteAnswer(response: Response): Response {
  noteFromServer(response.url, () => response.clone().blob());
  return response;
}

export function hookFetch(): void {
  const native = fetch;
  const passOn: typeof fetch = (...args) =>
    mayBeAtlas((args[0] as Request)?.url ?? args[0]) ? native(...args).then(noteAnswer) : native(...args);
  override(globalThis, {
    fetch(...args) {
      const [input, init] = args as [Request, (RequestInit & { fromLoadout?: true })?];
      const method = init?.method ?? input?.method ?? "GET";
      // Loadout's own request for a bundle must not wait for the registration that it is part of.
      const claimed = !init?.fromLoadout && isRead(method) && claim(input?.url ?? input);
      if (!claimed) return passOn(...args);

      const { headers = input.headers, credentials = input.credentials, signal = input.signal } = init ?? {};
      return replyTo(claimed, method, { headers, credentials, signal }).then((reply) => {
        // The platform rejects an aborted request with the right reason, and sends nothing.
        if (!reply || signal?.aborted) return passOn(...args);
        return asFetched(new Response(reply.body, reply), claimed.url, signal);
      });
    },
  });
}
