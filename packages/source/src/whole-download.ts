import type { Bytes } from "@loadout/common";
import { crc32, describe, LoadoutError } from "@loadout/common";
import type { SourceContext } from "./context.ts";
import type { HttpSource } from "./http.ts";
import { labelOf, type Reply, refusal } from "./http-client.ts";
import { statedLength } from "./http-headers.ts";
import { UNNAMED } from "./in-memory.ts";
import { replaced, type Source } from "./source.ts";
import { Spool } from "./spool.ts";
import { chunksOf } from "./web-streams.ts";

/**
 * Downloads all of a URL whose host gives no usable ranges. After a break it passes over what it has.
 * The file must begin with `head`, which has been used already.
 */
export function download(
  source: HttpSource,
  head: Bytes | undefined,
  first: Reply | undefined,
  context: SourceContext,
): Source {
  let have = head?.length ?? 0;
  let haveCrc = head ? crc32(head) : 0;

  async function* rest(reply: Reply): AsyncGenerator<Bytes> {
    const total = statedLength(reply.response);
    let at = 0;
    let crc = 0;
    for await (const chunk of reply.body) {
      const known = chunk.subarray(0, Math.max(0, have - at));
      const fresh = chunk.subarray(known.length);
      if (known.length > 0) crc = crc32(known, crc);
      at += chunk.length;
      if (at < have) continue;
      if (crc !== haveCrc) throw replaced(source.label);
      if (fresh.length === 0) continue;
      crc = haveCrc = crc32(fresh, crc);
      have = at;
      context.progress(have, total);
      yield fresh;
    }
    if (at < have) throw replaced(source.label);
  }

  async function* produce(signal: AbortSignal): AsyncGenerator<Bytes> {
    if (head) yield head;
    head = undefined;
    for (let failures = 0; ; ) {
      const had = have;
      try {
        const reply = first ?? (await source.send(signal));
        first = undefined;
        return yield* rest(reply);
      } catch (error) {
        failures = have > had ? 1 : failures + 1;
        await source.client.backOff(error, failures, signal);
      }
    }
  }

  return new Spool(source.label, produce, context, { resumes: true });
}

/** Takes over the body of a response that the caller fetched. */
export function openResponse(response: Response, context: SourceContext): Source {
  const label = response.url ? labelOf(new URL(response.url)) : UNNAMED;
  if (!response.ok) throw refusal(label, response);
  if (response.bodyUsed)
    throw new LoadoutError("bad-argument", `the response for ${label} was already read.`);
  const total = statedLength(response);

  async function* produce(signal: AbortSignal): AsyncGenerator<Bytes> {
    let loaded = 0;
    try {
      if (!response.body) return;
      for await (const chunk of chunksOf(response.body.pipeThrough(new TransformStream(), { signal }))) {
        loaded += chunk.length;
        context.progress(loaded, total);
        yield chunk;
      }
    } catch (cause) {
      throw new LoadoutError("network", `${label} was cut short: ${describe(cause)}. Fetch it again.`, {
        cause,
      });
    }
  }

  return Object.assign(new Spool(label, produce, context), { knownSize: total });
}
