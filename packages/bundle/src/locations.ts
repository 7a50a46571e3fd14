import { type BundleSource, listFolder, UNNAMED } from "@loadout/source";

const HIDDEN = /^\.|^__MACOSX$|^Icon\r$/;
const DOCUMENT = /\.(txt|md|ini|db|json|log|url|html?|pdf|png|jpe?g)$/i;

/** The folders and archives in a mods folder. A game that has no such folder yet has no mods. */
export async function listBundles(folder: string | URL): Promise<string[]> {
  return (await listFolder(folder))
    .filter(({ name, isFile }) => !HIDDEN.test(name) && !(isFile && DOCUMENT.test(name)))
    .map(({ path }) => path);
}

/** Names a source that could not be opened, without the secrets that a URL may hold. */
export function locationOf(input: BundleSource): string {
  const { name, url } = Object(input) as { name?: string; url?: string };
  const text = typeof input === "string" || input instanceof URL ? String(input) : name || url || UNNAMED;
  return text.replace(/(\/\/)[^/?]*@|\?.*/gs, "$1").replace(/(:\/\/.*?)#.*/s, "$1");
}
