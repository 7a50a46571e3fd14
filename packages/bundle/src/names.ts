const SLASH = 0x2f;
const DOT = 0x2e;

/** The form in which types, names and paths are compared: letter case, normal form and slashes do not count. */
export function fold(text: string): string {
  if (!/[^ -[\]-~]|^\.\//.test(text)) return text.toLowerCase();
  // Through upper case, so that a final sigma equals any other.
  return text
    .normalize("NFD")
    .toUpperCase()
    .toLowerCase()
    .normalize("NFC")
    .replaceAll("\\", "/")
    .replace(/^(\.\/)+/, "");
}

/** Where the extension's dot is, or the end if there is none. The path may be a stretch of a longer text. */
export function extensionAt(path: string, start = 0, end: number = path.length): number {
  for (let at = end - 1; at > start && path.charCodeAt(at) !== SLASH; at--) {
    if (path.charCodeAt(at) === DOT && path.charCodeAt(at - 1) !== SLASH) return at;
  }
  return end;
}

/** What a folded path has in common with every name that it could answer to. */
export function stemOf(folded: string): string {
  if (!folded.includes(".")) return folded;
  const dot = folded.indexOf(".", folded.lastIndexOf("/") + 2);
  return dot < 0 ? folded : folded.slice(0, dot);
}

/** A path without its extension: the name that a loose pack gives the file. */
export function nameOf(path: string): string {
  return path.slice(0, extensionAt(path));
}
