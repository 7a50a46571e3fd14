import { type Bytes, createHasher, type HashName, LoadoutError, startsWith, toBase64 } from "@loadout/common";
import type { Source } from "@loadout/source";
import { readAll, Spool } from "@loadout/source";
import { type OpenContext, untrusted } from "./archive.ts";

/**
 * Checks a whole source against a Subresource Integrity value. It gives a copy of the bytes
 * that it checked, because the source could answer differently the next time.
 */
export async function verifyWhole(source: Source, integrity: string, context: OpenContext): Promise<Source> {
  const listed = [...integrity.matchAll(/(?:^|\s)(sha(?:256|384|512))-([\w+/-]+)/g)];
  // Of several hashes, the standard takes those of the strongest function.
  const name = listed
    .map((match) => match[1] as HashName)
    .sort()
    .at(-1);
  if (!name) {
    const message = 'integrity must be what "loadout pack" printed, or a value such as "sha384-...".';
    throw new LoadoutError("bad-argument", message);
  }
  const hasher = await createHasher(name);
  async function* produce(signal: AbortSignal): AsyncGenerator<Bytes> {
    for await (const chunk of readAll(source, context, signal)) {
      hasher.update(chunk);
      yield chunk;
    }
  }
  const copy = context.track(new Spool(source.label, produce, context));
  await copy.size();
  await source.close();
  const actual = toBase64(await hasher.digest());
  const matches = (hash: string): boolean =>
    hash.replace(/-/g, "+").replace(/_/g, "/") === actual.replace(/=/g, "");
  if (listed.some((match) => match[1] === name && matches(match[2]!))) return copy;
  const inflated = /\.t?gz$/i.test(source.label) && !startsWith(await copy.read(0, 2), "\x1f\x8b");
  const hint = inflated ? ", and it did not arrive as gzip. The host may have inflated it on the way" : "";
  throw untrusted(source.label, `its hash is ${name}-${actual}${hint}`);
}
