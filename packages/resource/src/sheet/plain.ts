// The `sheet` type's own part of a load: each page as an `ImageResource`.
import { ImageResource, imageLoader } from "../image/image.ts";
import type { LoadContext } from "../loader.ts";
import { loadSheet } from "./load.ts";
import type { Sheet } from "./sheet.ts";

export async function loadPlainSheet(
  file: LoadContext,
): Promise<{ sheet: Sheet; size: number; dispose(): void }> {
  const decoded = new Map<string, ImageResource>();
  const loaded = await loadSheet(file, {
    async getImage(path) {
      const image = await file.getFile("image", path);
      decoded.set(path, image);
      return image.data;
    },
  });
  const repainted: ImageResource[] = [];
  const pages = loaded.pages.map(({ source, image: pixels, isRepainted, zoom, width, height }) => {
    const { imagePath: path, scale = 1, premultiplied = false } = source;
    let image = decoded.get(path)!;
    if (isRepainted) {
      const origin = image ?? { type: "image", name: path, path, bundle: file.bundle };
      repainted.push((image = new ImageResource(origin, pixels, width * height * 4)));
    }
    return { image, scale: scale * zoom, premultiplied };
  });
  const { frames, animations } = loaded;
  return {
    sheet: { image: pages[0]!.image, scale: pages[0]!.scale, pages, frames, animations },
    size: repainted.reduce((sum, { size }) => sum + size, loaded.size),
    dispose: disposerOf(repainted),
  };
}

/** Defined apart from the load, so that the function does not keep the file's bytes alive. */
function disposerOf(images: readonly ImageResource[]): () => void {
  return () => {
    for (const image of images) imageLoader.dispose!(image);
  };
}
