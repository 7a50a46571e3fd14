/** The name of a seekable bundle's index, which an ordinary tar reader sees as a file. */
export const INDEX_PATH = ".loadout-index";

const JUNK =
  /(^|\/)(\._[^/]*|__MACOSX|\.DS_Store|Icon\r|(eh)?Thumbs\.db|desktop\.ini|\.git|\.hg|\.svn|\.loadout-index)(\/|$)/i;

/** Whether a path is something that an operating system or a tool leaves in folders. */
export function isJunk(path: string): boolean {
  return JUNK.test(path);
}

/** Gives a path with `/` and no `.` or `..` parts, or `undefined` if it leads out of its bundle. */
export function cleanPath(path: string): string | undefined {
  if (!/[\\\0]|(^|\/)(\.|\/|$)|^.:/.test(path)) return path;
  if (/^([\\/]|[a-z]:)|\0/i.test(path)) return undefined;
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
