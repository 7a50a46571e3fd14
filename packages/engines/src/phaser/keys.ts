import { LoadoutError, quote } from "@loadout/common";
import type * as Phaser from "phaser";

/** One of a game's caches, or its texture manager. */
export interface Shelf {
  exists(key: string): boolean;
  add(key: string, value: unknown): unknown;
  remove(key: string): unknown;
}

const shelves = new WeakMap<object, Shelf>();

/** A texture manager as a shelf. Taking a texture off it frees nothing. */
export function textureShelf(textures: Phaser.Textures.TextureManager): Shelf {
  const shelf = shelves.get(textures) ?? {
    exists: (key) => key in textures.list,
    add(key, texture: Phaser.Textures.Texture) {
      // Two spellings of a name share a texture, and Phaser looks it up by its own key.
      if (!textures.exists(texture.key)) texture.key = key;
      Object.assign(textures.list, { [key]: texture });
      textures.emit("addtexture", key, texture);
      textures.emit(`addtexture-${key}`, texture);
    },
    remove: (key) => textures.game && textures.removeKey(key),
  };
  shelves.set(textures, shelf);
  return shelf;
}

interface Claim {
  readonly type: string;
  readonly owners: Set<Keys>;
  value: unknown;
}

const claims = new WeakMap<Shelf, Map<string, Claim>>();

/** The keys that one scope has put in a game's caches. A key stays until every scope that put it there has ended. */
export class Keys {
  readonly #mine = new Map<Claim, () => void>();

  put(shelf: Shelf, type: string, key: string, value: unknown): void {
    const onShelf = claims.get(shelf) ?? new Map<string, Claim>();
    claims.set(shelf, onShelf);
    const known = onShelf.get(key);
    if (known ? known.type !== type : shelf.exists(key)) {
      const message = `Phaser already has something else under the key ${quote(key)}. Give the ${type} another name.`;
      throw new LoadoutError("conflict", message);
    }
    const claim = known ?? { type, owners: new Set(), value };
    onShelf.set(key, claim);
    claim.owners.add(this);
    this.#mine.set(claim, () => onShelf.delete(key) && shelf.remove(key));
    if (claim.value !== value || !shelf.exists(key)) shelf.add(key, (claim.value = value));
  }

  release(): void {
    for (const [{ owners }, remove] of this.#mine) if (owners.delete(this) && owners.size === 0) remove();
    this.#mine.clear();
  }
}
