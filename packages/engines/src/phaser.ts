import { fold } from "@loadout/bundle";
import { LoadoutError, requireVersion } from "@loadout/common";
import type { Json, Manager, PreloadOptions, ResourceKey, ResourceName, Selection } from "@loadout/manager";
import type { Resource } from "@loadout/resource";
import * as Phaser from "phaser";
import { type Atlas, atlasLoader } from "./atlas.ts";
import { EngineScope } from "./engine-scope.ts";
import { refreshSounds } from "./phaser/game-objects.ts";
import { Keys, textureShelf } from "./phaser/keys.ts";
import { decodeForPhaser, flipY } from "./phaser/page-source.ts";
import { reportProgress, sceneInPreload, waitInLoader } from "./phaser/scene-loader.ts";
import { TextureView } from "./phaser/texture-view.ts";
import { type Picture, textureLoader } from "./pictures.ts";
import { ViewedType } from "./views.ts";

const image = new ViewedType<Picture | Atlas, TextureView>("phaser-texture", textureLoader(decodeForPhaser));
const sheet = new ViewedType<Picture | Atlas, TextureView>(
  "phaser-atlas",
  atlasLoader(image.type, { flipY, upright: true }),
);
const types = { sheet, image, sound: { type: "sound" }, json: { type: "json" } };
const ENDINGS = ["shutdown", "destroy"];
/** The data of atlases that is in a `cache.json`. */
const tagged = new WeakSet<object>();
let preloadCount = 0;

/**
 * A scope that fills Phaser's caches, with each resource's name as its key. It is released with the scene
 * that it is given, or with the game.
 * In `preload`, its calls need no `await`: the scene waits for them.
 *
 * @example
 * preload() {
 *   new PhaserScope(manager, this).image("boss"); // until this scene ends
 *   new PhaserScope(manager, this.game).image("hero"); // for all scenes
 * }
 */
export class PhaserScope<Defined = object> extends EngineScope<Defined> {
  readonly #scene: Phaser.Scene | undefined;
  readonly #events: Phaser.Events.EventEmitter;
  readonly #game: Phaser.Game;
  readonly #keys = new Keys();

  constructor(manager: Manager<Defined>, owner: Phaser.Scene | Phaser.Game) {
    requireVersion("loadout/phaser", "phaser", Phaser.VERSION, "3.80");
    const scene = "sys" in owner ? owner : undefined;
    super(manager, types, scene?.sys.settings.key ?? "game");
    this.#scene = scene;
    this.#game = scene?.game ?? (owner as Phaser.Game);
    this.#events = scene?.sys.events ?? this.#game.events;
    for (const ending of ENDINGS) this.#events.once(ending, this.release, this);
  }

  /** Holds an `image` in `textures`. */
  image<Name extends string>(name: ResourceName<"image", Name>): Promise<Phaser.Textures.Texture>;
  image(name: string): Promise<Phaser.Textures.Texture> {
    return this.#asFile("image", name, this.#texture(image, name));
  }

  /** Holds a `sheet` in `textures`, with its frames. */
  atlas<Name extends string>(name: ResourceName<"sheet", Name>): Promise<Phaser.Textures.Texture>;
  atlas(name: string): Promise<Phaser.Textures.Texture> {
    return this.#asFile("atlas", name, this.#texture(sheet, name));
  }

  /** Holds a `sound` in `cache.audio`. */
  audio<Name extends string>(name: ResourceName<"sound", Name>): Promise<AudioBuffer>;
  audio(name: string): Promise<AudioBuffer> {
    return this.#asFile("audio", name, this.#audio(name));
  }

  /** Holds a `json` in `cache.json`. */
  json<Name extends string>(name: ResourceName<"json", Name>): Promise<Json>;
  json(name: string): Promise<Json> {
    return this.#asFile("json", name, this.#json(name));
  }

  /** Holds a `json` that Tiled exported in `cache.tilemap`. */
  tilemap<Name extends string>(name: ResourceName<"json", Name>): Promise<Json>;
  tilemap(name: string): Promise<Json> {
    const put = (map: Json): void => {
      // Phaser's parser writes to the map, and the manager's copy is shared.
      const entry = { format: Phaser.Tilemaps.Formats.TILED_JSON, data: structuredClone(map) };
      this.#keys.put(this.#game.cache.tilemap, "json", name, entry);
    };
    return this.#asFile("tilemapJSON", name, this.#follow("json", name, put));
  }

  /** Holds many resources, with few requests, and puts each in its cache. */
  override preload(selection: Selection = {}, options: PreloadOptions = {}): Promise<void> {
    return this.#asFile("loadout", `preload ${++preloadCount}`, this.#preload(selection, options));
  }

  async #preload(selection: Selection, options: PreloadOptions): Promise<void> {
    const scene = this.#waitingScene();
    const selected = await this.select(selection, options);
    // In a loose pack, a sheet's image has the sheet's name.
    const sheets = new Set(selected.filter(({ type }) => fold(type) === "sheet").map(({ name }) => name));
    const keys = selected.filter(({ type, name }) => fold(type) !== "image" || !sheets.has(name));
    const onProgress: PreloadOptions["onProgress"] = (progress) => {
      if (scene) reportProgress(scene, progress.loaded / progress.total);
      options.onProgress?.(progress);
    };
    const putAll = (): Promise<unknown>[] => keys.map((key) => this.#put(key));
    try {
      await super.preload(keys, { ...options, onProgress });
    } catch (error) {
      // One bad file does not keep the rest out of the caches.
      if ((error as LoadoutError).code === "preload-failed") await Promise.allSettled(putAll());
      throw error;
    }
    const results = putAll();
    await Promise.allSettled(results);
    await Promise.all(results);
  }

  async #put({ type, name }: ResourceKey): Promise<unknown> {
    const folded = fold(type);
    if (folded === "image" || folded === "sheet") return this.#texture(types[folded], name);
    if (folded === "sound") return this.#audio(name);
    return folded === "json" && this.#json(name);
  }

  #waitingScene(): Phaser.Scene | undefined {
    return this.#scene ?? sceneInPreload(this.#game);
  }

  #asFile<T>(type: string, key: string, work: Promise<T>): Promise<T> {
    const scene = this.#waitingScene();
    if (scene) waitInLoader(scene, type, key, work);
    return work;
  }

  async #texture(viewed: typeof image, name: string): Promise<Phaser.Textures.Texture> {
    const { textures } = this.#game;
    const { texture } = await viewed.hold(this.scope, name, textures, () => new TextureView(textures, name));
    if (viewed === sheet)
      await this.#follow(sheet.type, name, (it: Atlas["data"]) => this.#putTags(name, it));
    this.#keys.put(textureShelf(textures), viewed.loader.entriesOf!, name, texture);
    return texture;
  }

  /** `anims.createFromAseprite` looks for an atlas's data in `cache.json`, where `load.aseprite` puts it. */
  #putTags(name: string, { pages: [page] }: Atlas["data"]): void {
    const cache = this.#game.cache.json;
    if (!page!.json.meta?.frameTags) return;
    // A key that the game has used stays the game's.
    if (cache.exists(name) && !tagged.has(cache.get(name))) return;
    tagged.add(page!.json);
    this.#keys.put(cache, "json", name, page!.json);
  }

  async #audio(name: string): Promise<AudioBuffer> {
    const game = this.#game;
    if (game.sound instanceof Phaser.Sound.HTML5AudioSoundManager)
      throw new LoadoutError(
        "unsupported",
        "sounds need Web Audio. Remove disableWebAudio from the game's config.",
      );
    return this.#follow("sound", name, (buffer: AudioBuffer) => {
      this.#keys.put(game.cache.audio, "sound", name, buffer);
      refreshSounds(game, name, buffer);
    });
  }

  #json(name: string): Promise<Json> {
    return this.#follow("json", name, (value) => this.#keys.put(this.#game.cache.json, "json", name, value));
  }

  /** Holds a resource, and gives `put` its data now and after each change. */
  async #follow<Data>(type: string, name: string, put: (data: Data) => void): Promise<Data> {
    const onChange = ({ data }: Resource): void => put(data as Data);
    const { current } = await this.scope.hold(type, name, { onChange });
    onChange(current);
    return current.data as Data;
  }

  /** Lets go of everything, and takes its keys out of the caches. The end of its scene or game does this too. */
  override release(): void {
    for (const ending of ENDINGS) this.#events.off(ending, this.release, this);
    super.release();
    this.#keys.release();
  }
}
