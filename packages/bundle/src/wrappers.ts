// Players zip a mod inside its own folder, often with a README or screenshots beside that folder.

import { FileTable } from "./file-table.ts";

const DOCUMENT = /^[^.]*$|\.(txt|md|rtf|pdf|docx?|odt|html?|url|nfo|png|jpe?g|gif|webp|bmp)$/;
const DOCUMENT_FOLDER = /^(docs?|documentation|licen[cs]es|previews?|screens(hots?)?)\//;
const ASSET_FOLDER =
  /^(art|assets?|atlas(es)?|audio|bgm|config|content|data|fonts?|gfx|graphics|gui|icons|im(g|age)s?|json|lang|levels|locales?|maps|media|models|mus(ic)?|res(ources)?|se|sfx|shaders|snd|sounds?|sprites(heets)?|texts?|textures|tiles(ets)?|ui|videos?)\/$/;
const MOST_DOCUMENTS = 100;

/** Whether a folded path could be a README or a picture that comes with a mod and is no part of it. */
export function mayBeDocument(folded: string): boolean {
  const isAtTop = !folded.includes("/") || DOCUMENT_FOLDER.test(folded);
  return isAtTop && DOCUMENT.test(folded.slice(folded.lastIndexOf("/") + 1));
}

/** Whether games commonly keep assets in a folder of this name, given folded and with its slash. */
export const isAssetFolder = (folder: string): boolean => ASSET_FOLDER.test(folder);

/** The first folder of a path, with its slash. It is empty for a file at the root. */
export const topFolderOf = (path: string): string => path.slice(0, path.indexOf("/") + 1);

/** A folder that holds a whole bundle but for documents. */
export interface Wrapper {
  /** Folded, and with its slash. */
  readonly folder: string;
  readonly hasDocumentsBeside: boolean;
}

/** For most bundles the first few paths show that there is no wrapper. */
export function findWrapper(table: FileTable): Wrapper | undefined {
  let folder: string | undefined;
  let documents = 0;
  for (const path of table.foldedPathsSampledFirst()) {
    if (folder && path.startsWith(folder)) continue;
    if (mayBeDocument(path)) {
      if (++documents > MOST_DOCUMENTS) return undefined;
    } else if (folder || !path.includes("/")) return undefined;
    else folder = topFolderOf(path);
  }
  return folder ? { folder, hasDocumentsBeside: documents > 0 } : undefined;
}

/** The files in a wrapper, by their paths from there. */
export function filesIn(table: FileTable, { folder }: Wrapper): FileTable {
  const inside = new FileTable();
  for (const { path, folded, stored } of table.all()) {
    if (folded.startsWith(folder)) inside.put(path.slice(path.indexOf("/") + 1), stored);
  }
  return inside;
}
