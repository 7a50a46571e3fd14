/** Where a resource came from. A loader's `LoadContext` is one. */
export interface Origin {
  /** The type that was asked for. */
  readonly type: string;
  /** The name, as its bundle spells it. */
  readonly name: string;
  /** The path of its file in the bundle. */
  readonly path: string;
  /** The name of the bundle that supplied the file. */
  readonly bundle: string;
}

/**
 * A decoded file. A loader returns one, or a subclass.
 *
 * @example
 * load: (file) => new Resource(file, parseLevel(file.bytes), file.bytes.length)
 */
export class Resource<Data = unknown> implements Origin {
  readonly type: string;
  readonly name: string;
  readonly path: string;
  readonly bundle: string;
  /** The decoded value, shared between all callers. */
  readonly data: Data;
  /** The bytes that it keeps alive, not counting the resources that it depends on. */
  readonly size: number;

  constructor(origin: Origin, data: Data, size: number) {
    this.type = origin.type;
    this.name = origin.name;
    this.path = origin.path;
    this.bundle = origin.bundle;
    this.data = data;
    this.size = size;
  }
}
