import { type AnimatedSprite, Point, type PointData, type Spritesheet, Texture } from "pixi.js";
import { direction } from "./controls.ts";
import { animate, type Scene } from "./scene.ts";

const STRIDE = 20;

/** The player's figure. */
export class Hero {
  readonly sprite: AnimatedSprite;
  readonly #actors: Spritesheet;
  readonly #push = new Point();
  #walked = 0;
  #facing = "down";

  constructor(actors: Spritesheet, at: PointData) {
    this.#actors = actors;
    this.sprite = animate([Texture.EMPTY], at);
    this.sprite.label = "hero";
  }

  /** Whether something is within so many pixels. */
  near({ x, y }: PointData, reach: number): boolean {
    return Math.hypot(x - this.sprite.x, y - this.sprite.y) < reach;
  }

  /** Is knocked away from a critter, and says so, unless still sliding from the last knock. */
  bounceOff({ x, y }: PointData): boolean {
    if (Math.hypot(this.#push.x, this.#push.y) > 30) return false;
    const angle = Math.atan2(this.sprite.y - y, this.sprite.x - x);
    this.#push.set(Math.cos(angle) * 220, Math.sin(angle) * 220);
    return true;
  }

  /** Follows the controls for one frame, and says whether a foot came down. */
  walk(scene: Scene, seconds: number, speed: number): boolean {
    const { sprite } = this;
    const { x, y } = direction(sprite);
    const pace = speed / (Math.hypot(x, y) || 1);
    const [dx, dy] = [(x * pace + this.#push.x) * seconds, (y * pace + this.#push.y) * seconds];
    this.#push.set(this.#push.x * 0.0002 ** seconds, this.#push.y * 0.0002 ** seconds);
    // A mod's map may put a wall where the hero stands. The way out is then open.
    const stuck = scene.blocks(sprite.x, sprite.y);
    if (stuck || !scene.blocks(sprite.x + dx, sprite.y)) sprite.x += dx;
    if (stuck || !scene.blocks(sprite.x, sprite.y + dy)) sprite.y += dy;
    sprite.zIndex = sprite.y;

    const before = this.#walked;
    this.#walked = x || y ? before + speed * seconds : 0;
    if (x || y) this.#facing = x ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up";
    sprite.textures = this.#actors.animations[this.#facing]!;
    sprite.gotoAndStop(Math.ceil((this.#walked * 2) / STRIDE) % sprite.totalFrames);
    return Math.ceil(this.#walked / STRIDE) > Math.ceil(before / STRIDE);
  }
}
