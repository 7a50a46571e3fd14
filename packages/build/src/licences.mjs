import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const WASM_NOTICES = new URL("../../../docs/third-party-licenses.txt", import.meta.url);
const PERMISSIVE = ["0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "CC0-1.0", "ISC", "MIT", "Zlib"];

/** Whether an SPDX expression lets a game ship the code and keep its own source closed. */
export function isPermissive(expression = "") {
  const allows = (choice) => choice.split(" AND ").every((licence) => PERMISSIVE.includes(licence));
  return expression.replace(/[()]/g, "").split(" OR ").some(allows);
}

/** A package's name, licence and notice. It throws if a game could not ship it. */
export function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  if (!isPermissive(license)) throw new Error(`${name} has the licence ${license}, and must not be shipped.`);
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  const credit = `By ${author?.name ?? author ?? "its authors"}.`;
  return [`== ${name} ${version} (${license}) ==`, ...(texts.length > 0 ? texts : [credit])].join("\n\n");
}

/** Checks the licence of every package whose code is in a build, and writes their notices beside it. */
export const writeNotices = {
  name: "write-notices",
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap(({ fileName, moduleIds = [] }) =>
      fileName.endsWith(".js") ? moduleIds : [],
    );
    const paths = ids.map((id) => id.replaceAll("\\", "/").replace(/^\0wasm:/, "./node_modules/"));
    const folders = paths.flatMap((path) => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
    const notices = [...new Set([...new Set(folders)].map(noticeOf))].sort();
    if (ids.some((id) => id.startsWith("\0wasm:"))) notices.push(readFileSync(WASM_NOTICES, "utf8").trim());
    this.emitFile({
      type: "asset",
      fileName: "third-party-licenses.txt",
      source: `${notices.join("\n\n\n")}\n`,
    });
  },
};
