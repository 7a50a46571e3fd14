import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { atEndOfFile } from "./clean-up.ts";

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A folder with these files, removed when the test file ends. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "loadout-test-"));
  atEndOfFile(() => rmSync(folder, { recursive: true, force: true }));
  return writeFiles(folder, files);
}
