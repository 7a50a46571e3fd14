import type * as Phaser from "phaser";

type Texture = Phaser.Textures.Texture;

/** Whichever of these a game object has. */
type GameObject = Partial<
  Pick<Phaser.GameObjects.Image, "texture" | "frame" | "setFrame" | "setSizeToFrame" | "updateDisplayOrigin">
> & {
  list?: GameObject[];
  tileset?: Phaser.Tilemaps.Tileset | Phaser.Tilemaps.Tileset[];
  /** Phaser 3's `TileSprite` draws this frame into a texture of its own. */
  displayFrame?: Phaser.Textures.Frame;
  updateUVs?(): void;
};

/** Everything on a display list, in containers and layers too. */
function objectsOf(game: Phaser.Game): GameObject[] {
  const objects = game.scene
    .getScenes(false)
    .flatMap((scene) => (scene.children?.list ?? []) as GameObject[]);
  for (const { list } of objects) if (Array.isArray(list)) for (const child of list) objects.push(child);
  return objects;
}

/** The tilesets on screen that are cut from a texture. Each keeps the WebGL texture for itself. */
export function tilesetsOf(game: Phaser.Game, texture: Texture): Phaser.Tilemaps.Tileset[] {
  return objectsOf(game)
    .flatMap(({ tileset }) => tileset ?? [])
    .filter(({ image }) => image === texture);
}

/** Brings the objects that show a texture up to date. `sizes` has each frame's size before the change. */
export function refreshObjects(
  game: Phaser.Game,
  texture: Texture,
  sizes: ReadonlyMap<Phaser.Textures.Frame, readonly number[]>,
): void {
  for (const object of objectsOf(game)) {
    const { frame, displayFrame } = object;
    if (displayFrame?.texture === texture && texture.has(displayFrame.name))
      object.setFrame?.(displayFrame.name);
    if (object.texture !== texture || !frame || !texture.has(frame.name)) continue;
    const [width, height] = sizes.get(frame) ?? [];
    object.setFrame?.(frame.name, false, false);
    object.updateUVs?.();
    if (width === frame.realWidth && height === frame.realHeight) continue;
    object.setSizeToFrame?.();
    object.updateDisplayOrigin?.();
  }
  for (const tileset of tilesetsOf(game, texture)) tileset.setImage(texture);
}

/** Animations outlive scenes, and may still have the frames of a texture that was evicted. */
export function rebindAnimations(game: Phaser.Game, texture: Texture): void {
  const { anims } = game.anims as unknown as { anims: { values(): Phaser.Animations.Animation[] } };
  for (const { frames } of anims.values()) {
    for (const step of frames) {
      if (step.textureKey === texture.key) step.frame = texture.get(step.textureFrame);
    }
  }
}

/** Gives the sounds that were made from a key its new audio, from their next `play` or loop. */
export function refreshSounds(game: Phaser.Game, key: string, audioBuffer: AudioBuffer): void {
  for (const sound of game.sound.getAll<Phaser.Sound.BaseSound>(key)) {
    const { duration } = audioBuffer;
    Object.assign(sound, { audioBuffer, totalDuration: duration }, sound.isPlaying ? {} : { duration });
  }
}
