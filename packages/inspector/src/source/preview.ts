import { type Bytes, LoadoutError, quote } from "@loadout/common";
import {
  type Bundle,
  type BundlePath,
  type Explanation,
  type FileResource,
  Manager,
  type ResourceKey,
  type SheetResource,
} from "@loadout/manager";
import { toWav } from "@loadout/resource";
import { fileSize } from "./account.ts";

/** A page of a sheet, with the boxes that its frames cover. */
export interface PagePreview {
  /** RGBA pixels where there is no `ImageBitmap`. */
  readonly picture:
    | ImageBitmap
    | { readonly width: number; readonly height: number; readonly data: ArrayBufferView };
  readonly boxes: readonly (readonly [x: number, y: number, width: number, height: number])[];
}

/** What to show for a resource or a file. For `unknown`, its content has to tell. */
export type Preview =
  | { readonly kind: "picture" | "audio" | "font" | "unknown"; readonly bytes: Bytes }
  | { readonly kind: "sheet"; readonly pages: readonly PagePreview[]; readonly pageCount: number };

const KINDS = new Map<string, "picture" | "audio" | "font">([
  ["image", "picture"],
  ["sound", "audio"],
  ["music", "audio"],
  ["font", "font"],
]);
const MOST_BYTES = 64 * 2 ** 20;
const MOST_INDENTED_BYTES = 2 ** 20;
const SONG_SAMPLE_RATE = 22050;

/** A song is rendered by a manager of its own, so that the game's cache never has it. */
async function renderSong(bytes: Bytes): Promise<Bytes> {
  const scratch = new Manager();
  try {
    const list = async () => [{ path: "song.xm", size: bytes.length }];
    await scratch.register({ name: "preview", list, read: async () => bytes });
    const song = await scratch.get("xmsong", "song");
    return await toWav(await song.decode(SONG_SAMPLE_RATE));
  } finally {
    await scratch.close();
  }
}

async function previewOfBytes(type: string, bytes: Bytes): Promise<Preview> {
  if (type === "xmsong") return { kind: "audio", bytes: await renderSong(bytes) };
  return { kind: KINDS.get(type) ?? "unknown", bytes };
}

/** As many of a sheet's pages as fit the limit, with the frames that mods replace. */
async function previewOfSheet({ pages, frames }: SheetResource): Promise<Preview> {
  let bytes = 0;
  const fitting = pages.filter(
    ({ image }, index) => (bytes += image.width * image.height * 4) <= MOST_BYTES || index === 0,
  );
  const previews = fitting.map(async ({ image: { data } }, index): Promise<PagePreview> => {
    const onPage = [...frames.values()].filter(({ page }) => page === index);
    return {
      // A copy, since the sheet's own bitmap is closed with it.
      picture: "data" in data ? data : await createImageBitmap(data),
      boxes: onPage.map(({ x, y, width, height, rotated }) =>
        rotated ? [x, y, height, width] : [x, y, width, height],
      ),
    };
  });
  return { kind: "sheet", pages: await Promise.all(previews), pageCount: pages.length };
}

/** Patched JSON comes on one line. */
async function readIndented(explanation: Explanation): Promise<Bytes> {
  const bytes = await explanation.read();
  if (explanation.patches.length === 0 || bytes.length > MOST_INDENTED_BYTES) return bytes;
  try {
    return new TextEncoder().encode(JSON.stringify(JSON.parse(new TextDecoder().decode(bytes)), null, 2));
  } catch {
    // The patches were for a further file, and this one is no JSON.
    return bytes;
  }
}

/** The bundle of a file that is small enough to preview. */
function bundleToRead(manager: Manager, { bundle: name, path }: BundlePath): Bundle {
  const bundle = manager.bundles().find((it) => it.name === name);
  if (!bundle) throw new LoadoutError("not-found", `no bundle named ${quote(name)} is switched on.`);
  if (fileSize(bundle, path) > MOST_BYTES)
    throw new LoadoutError("limit", "A file over 64 MiB has no preview.");
  return bundle;
}

/** One file as it lies in its bundle, taken as a resource of this type. */
export async function previewOfFile(manager: Manager, file: BundlePath, type: string): Promise<Preview> {
  return previewOfBytes(type, await bundleToRead(manager, file).read(file.path));
}

/** An engine's atlas has a type of its own. The sheet of its name shows it, if that is made from the same files. */
async function sheetBehind(
  manager: Manager,
  { type, name, files }: Explanation,
): Promise<Explanation | undefined> {
  if (KINDS.has(type) || !manager.has("sheet", name)) return undefined;
  const sheet = await manager.explain("sheet", name);
  const idOf = (list: readonly BundlePath[]): string =>
    String(list.map((it) => `${it.bundle}/${it.path}`).sort());
  return !sheet.error && idOf(sheet.files) === idOf(files) ? sheet : undefined;
}

/** A resource as the game gets it. */
export async function previewOfResource(manager: Manager, { type, name }: ResourceKey): Promise<Preview> {
  const explanation = await manager.explain(type, name);
  for (const file of explanation.files) bundleToRead(manager, file);
  const asSheet = type === "sheet" ? explanation : await sheetBehind(manager, explanation);
  if (asSheet) return asSheet.borrow((sheet) => previewOfSheet(sheet as SheetResource));
  if (explanation.frames.length === 0 || type !== "file")
    return previewOfBytes(type, await readIndented(explanation));
  const painted = await explanation.borrow((file) => (file as FileResource).blob.arrayBuffer());
  return { kind: "unknown", bytes: new Uint8Array(painted) };
}
