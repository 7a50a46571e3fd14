// A FontFace takes its source when it is made, before the bytes can be there. So the page gets a stand-in
// that never loads, and the real face takes its place in `document.fonts`.

import { override, shadow } from "./override.ts";
import { claim } from "./sites.ts";

const realFaces = new WeakMap<FontFace, FontFace | Promise<FontFace>>();

export function hookFonts(): void {
  const { fonts } = document;
  const { load } = fonts;
  let allMade: Promise<unknown> = Promise.resolve();

  override(globalThis, {
    FontFace: new Proxy(FontFace, {
      construct(Native, args, subclass) {
        const [family, source, descriptors] = args;
        const standIn: FontFace = Reflect.construct(Native, args, subclass);
        const urls = typeof source === "string" ? [...source.matchAll(/url\(\s*(["']?)(.*?)\1\s*\)/g)] : [];
        const claimed = urls.map((match) => claim(match[2])).find(Boolean);
        if (!claimed) return standIn;

        let real: FontFace | undefined;
        const made = claimed.read().then((file) => {
          realFaces.set(standIn, (real = new Native(family, file?.bytes ?? source, descriptors)));
          return real;
        });
        realFaces.set(standIn, made);
        allMade = allMade.then(() => made);
        shadow(standIn, {
          load: () => made.then((face) => face.load()).then(() => standIn),
          get loaded() {
            return made.then((face) => face.loaded).then(() => standIn);
          },
          get status() {
            return real?.status ?? "loading";
          },
        });
        return standIn;
      },
    }),
  });

  for (const name of ["add", "delete", "has"] as const) {
    const native = fonts[name].bind(fonts);
    override(fonts, {
      [name](face: FontFace) {
        const real = realFaces.get(face) ?? face;
        if (!(real instanceof Promise)) return native(real);
        void real.then<unknown>(native);
        return name === "add" && fonts;
      },
    });
  }
  override(fonts, {
    load: (...args) => allMade.then(() => load.apply(fonts, args)),
    get ready() {
      return allMade.then(() => Reflect.get(Object.getPrototypeOf(fonts), "ready", fonts));
    },
  });
}
