/** What `Extensions` needs to know of a type. */
export interface TypeOfFile {
  readonly extensions: readonly string[];
  decodes?(extension: string): boolean;
}

/** Among the files of each of these types, a mod's file replaces another whatever its extension. */
const KINDS = ["image", "sound"];

const bare = (extension: string): string => extension.toLowerCase().replace(/^\./, "");

/** Which types a file of a loose pack has. Extensions here have their dot, as they are cut from a path. */
export class Extensions {
  readonly #types: ReadonlyMap<string, TypeOfFile>;
  readonly #byExtension = new Map<string, string[]>();
  readonly #byType = new Map<string, readonly string[]>();

  constructor(types: Iterable<readonly [string, TypeOfFile]> = []) {
    this.#types = new Map(types);
    for (const [type, { extensions }] of this.#types) {
      for (const extension of new Set(extensions.map((it) => `.${bare(it)}`)))
        this.#byExtension.set(extension, [...(this.#byExtension.get(extension) ?? []), type]);
    }
  }

  /** A type's extensions in its order, but those that this platform cannot decode come last. */
  of(type: string): readonly string[] {
    if (!this.#byType.has(type)) {
      const known = this.#types.get(type);
      const all = known?.extensions.map(bare) ?? [];
      const ordered = new Set([...all.filter((it) => known!.decodes?.(it) ?? true), ...all]);
      this.#byType.set(
        type,
        Array.from(ordered, (it) => `.${it}`),
      );
    }
    return this.#byType.get(type)!;
  }

  typesOf(extension: string): readonly string[] | undefined {
    return this.#byExtension.get(extension);
  }

  /** `image` for a picture and `sound` for an audio file. */
  kindOf(extension: string): string | undefined {
    return this.typesOf(extension)?.find((type) => KINDS.includes(type));
  }
}
