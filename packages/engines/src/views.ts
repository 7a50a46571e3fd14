import { fold } from "@loadout/bundle";
import type { Loader, Resource, Scope } from "@loadout/manager";

/** An engine's object for one name. It outlives resources, so that what is on screen follows the mods. */
export interface View<R extends Resource> {
  /** Takes on a resource's contents. The one before is disposed of afterwards. */
  show(resource: R): void;
  /** Frees its GPU memory. It must stay safe to draw: the game may have left it on screen. */
  free(): void;
}

interface Showing<R, V> {
  readonly view: V;
  readonly key: string;
  readonly table: Map<string, Showing<R, V>>;
  resource: R;
}

/** A type whose resources are shown through views. A view lasts until what it shows is disposed of. */
export class ViewedType<R extends Resource, V extends View<R>> {
  readonly type: string;
  readonly loader: Loader<R>;
  readonly #byOwner = new WeakMap<object, Map<string, Showing<R, V>>>();
  readonly #byResource = new WeakMap<R, Set<Showing<R, V>>>();

  constructor(type: string, loader: Loader<R>) {
    this.type = type;
    this.loader = {
      ...loader,
      scopeOnly: true,
      dispose: (resource) => {
        for (const { view, key, table } of this.#byResource.get(resource) ?? []) {
          table.delete(key);
          view.free();
        }
        loader.dispose?.(resource);
      },
    };
  }

  /** Holds a resource and gives its view, which all scopes of one `owner` share. */
  async hold(
    scope: Scope,
    name: string,
    owner: object,
    create: (resource: R) => V,
    signal?: AbortSignal,
  ): Promise<V> {
    const show = (resource: Resource): V => this.#show(resource as R, fold(name), owner, create);
    return show((await scope.hold(this.type, name, { signal, onChange: show })).current);
  }

  #show(resource: R, key: string, owner: object, create: (resource: R) => V): V {
    const table = this.#byOwner.get(owner) ?? new Map<string, Showing<R, V>>();
    this.#byOwner.set(owner, table);
    let showing = table.get(key);
    if (showing?.resource === resource) return showing.view;
    if (showing) {
      this.#byResource.get(showing.resource)!.delete(showing);
      showing.resource = resource;
    } else showing = { view: create(resource), key, table, resource };
    table.set(key, showing);
    this.#byResource.set(resource, (this.#byResource.get(resource) ?? new Set()).add(showing));
    showing.view.show(resource);
    return showing.view;
  }
}
