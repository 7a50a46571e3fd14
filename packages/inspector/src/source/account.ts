import { insideOf } from "@loadout/bundle";
import { quote } from "@loadout/common";
import type { Bundle, BundlePath, ErrorCode, Explanation, Manager } from "@loadout/manager";

/** A file, and what became of it when a resource was made. */
export interface Part extends BundlePath {
  readonly role: "refused" | "used" | "patch" | "frame" | "hidden";
  readonly size: number;
  /** Why it was refused, or which frame it replaces. */
  readonly note?: string;
}

/** An `Explanation` as plain data. */
export interface Account {
  /** In the order of their roles. The resource's own file is the first that is used. */
  readonly parts: readonly Part[];
  readonly warnings: readonly string[];
  readonly error?: { readonly code: ErrorCode; readonly message: string };
}

/** `bundle.files()` would list a whole game to tell one size. */
export const fileSize = (bundle: Bundle | undefined, path: string): number =>
  insideOf(bundle)?.catalog.files.get(path)?.stored.size ?? 0;

/** The panel shows the bundle and the path beside the reason, which starts with them. */
const reasonAlone = ({ bundle, path, reason }: Explanation["refused"][number]): string =>
  reason.replace(`${bundle}, ${quote(path)}: `, "");

export function accountOf(manager: Manager, explanation: Explanation): Account {
  const { refused, files, patches, frames, hidden, warnings, error } = explanation;
  const bundles = new Map(manager.bundles().map((bundle) => [bundle.name, bundle]));
  const part = (role: Part["role"], { bundle, path }: BundlePath, note?: string): Part => {
    return { role, bundle, path, size: fileSize(bundles.get(bundle), path), note };
  };
  return {
    parts: [
      ...refused.map((file) => part("refused", file, reasonAlone(file))),
      ...files.map((file) => part("used", file)),
      ...patches.map((file) => part("patch", file)),
      ...frames.map((file) => part("frame", file, `Replaces ${file.frame}`)),
      ...hidden.map((file) => part("hidden", file)),
    ],
    warnings: warnings.map(({ message }) => message),
    error: error && { code: error.code, message: error.message },
  };
}
