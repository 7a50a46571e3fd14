/** Which types a file of a loose pack has, by its extension. */
export class Extensions {
  readonly #byType = new Map<string, readonly string[]>();
  #byExtension = new Map<string, string[]>();

  constructor(loaders: Readonly<Record<string, { readonly extensions: readonly string[] }>> = {}) {
    for (const [type, { extensions }] of Object.entries(loaders)) this.set(type, extensions);
  }

  set(type: string, extensions: readonly string[]): void {
    // With its dot, as it is cut from a path and joined to a name.
    this.#byType.set(type, [
      ...new Set(extensions.map((extension) => extension.toLowerCase().replace(/^\.?/, "."))),
    ]);
    this.#byExtension.clear();
  }

  of(type: string): readonly string[] {
    return this.#byType.get(type) ?? [];
  }

  typesOf(extension: string): readonly string[] | undefined {
    if (this.#byExtension.size === 0) {
      for (const [type, extensions] of this.#byType) {
        for (const known of extensions)
          this.#byExtension.set(known, [...(this.#byExtension.get(known) ?? []), type]);
      }
    }
    return this.#byExtension.get(extension);
  }
}
