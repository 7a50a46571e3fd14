import { AnimatedSprite, Container, type PointData, Sprite, type Spritesheet, Texture } from "pixi.js";
import type { Area } from "./area.ts";

const TILE = 16;
const [COLUMNS, ROWS] = [20, 13];

/** The size of an area, in pixels. */
export const SCREEN = { width: COLUMNS * TILE, height: ROWS * TILE };

/** The layers of ground.png, bottom first: the map letters that each lies under, and its rows. */
const LAYERS = [
  { under: /[,#A-Z]/, rows: [1, 2] },
  { under: /:/, rows: [3, 4] },
  { under: /[~=o]/, rows: [7, 8, 9, 10], flows: true },
  { under: /#/, rows: [5, 6] },
  { under: /=/, rows: [11] },
];

/** A number that looks random and is always the same for one cell. */
const noise = (x: number, y: number): number => Math.floor(Math.abs(Math.sin(x * 12.9 + y * 78.2)) * 43758);

/** Plays frames in a loop, standing on a point. */
export function animate(frames: Texture[], at: PointData, firstFrame = 0): AnimatedSprite {
  const sprite = new AnimatedSprite({ textures: frames, animationSpeed: 0.08, roundPixels: true });
  sprite.position = at;
  sprite.anchor.set(0.5, 0.9);
  sprite.gotoAndPlay(firstFrame % frames.length);
  return sprite;
}

/** The sprites of an area, laid out from its map. It is ordinary PixiJS: the textures follow the mods. */
export class Scene extends Container {
  readonly things = new Container({ sortableChildren: true });
  readonly embers = new Map<string, Sprite>();
  readonly critters: Sprite[] = [];
  readonly lamps: Sprite[] = [];
  lighthouse: AnimatedSprite | undefined;
  readonly #map: string[];
  readonly #motes: Sprite[] = [];

  constructor(area: Area, actors: Spritesheet) {
    super();
    this.#map = area.map.current.data.match(/\S+/g) ?? [];
    for (let y = 0; y <= ROWS; y++) for (let x = 0; x <= COLUMNS; x++) this.#addGround(area.ground, x, y);
    this.addChild(this.things);

    for (let y = 0; y < ROWS; y++) {
      for (let x = 0; x < COLUMNS; x++) {
        const [letter, id] = [this.#letter(x, y), `${area.name} ${x} ${y}`];
        const frames = letter === "*" ? actors.animations.ember : area.props.animations[letter];
        if (!frames?.length) continue;
        const sprite = animate(frames, { x: x * TILE + 8, y: y * TILE + 12 }, noise(x, y));
        this.things.addChild(sprite).zIndex = /[for]/.test(letter) ? 0 : sprite.y;
        if (letter === "*") this.embers.set(id, sprite);
        if (letter === "c") this.critters.push(sprite);
        if (letter === "Z") this.lighthouse = sprite;
        if (/[LG]/.test(letter)) this.lamps.push(sprite);
      }
    }
    const { mote } = area.props.animations;
    for (let i = 0; mote?.length && i < 24; i++) {
      this.#motes.push(this.addChild(animate(mote, { x: noise(i, 1), y: noise(i, 2) }, i)));
    }
  }

  /** The map goes on past its edges with its outermost letters. */
  #letter(x: number, y: number): string {
    return this.#map[Math.max(0, Math.min(y, ROWS - 1))]?.[Math.max(0, Math.min(x, COLUMNS - 1))] ?? ".";
  }

  /** A tile lies on the corner of four cells. Its column in the sheet has a bit for each that it covers. */
  #addGround({ textures }: Spritesheet, x: number, y: number): void {
    const position = { x: x * TILE - 8, y: y * TILE - 8 };
    this.addChild(new Sprite({ texture: textures[noise(x, y) % 16], position }));
    const corners = [0, 1, 2, 3].map((i) => this.#letter(x - 1 + (i % 2), y - 1 + (i >> 1)));
    for (const { under, rows, flows } of LAYERS) {
      const column = corners.reduce((bits, letter, i) => bits + (under.test(letter) ? 1 << i : 0), 0);
      if (column === 0) continue;
      const frames = rows.map((row) => textures[row * 16 + column] ?? Texture.EMPTY);
      const tile = this.addChild(new AnimatedSprite({ textures: frames, position, animationSpeed: 0.05 }));
      // The waves along a shore have to keep in step.
      if (!flows || column === 15) tile.currentFrame = noise(y, x) % rows.length;
      if (flows) tile.play();
    }
  }

  /** Whether feet at this point would be in a wall, in water or in a prop with a capital letter. */
  blocks(x: number, y: number): boolean {
    const solid = (dx: number, dy: number): boolean =>
      /[#~oA-Z]/.test(this.#letter(Math.floor((x + dx) / TILE), Math.floor((y + dy) / TILE)));
    return solid(-3, -3) || solid(3, -3) || solid(-3, 0) || solid(3, 0);
  }

  /** Walks the critters to and fro, and lets the petals, leaves or snow drift. */
  update(seconds: number, critterSpeed: number): void {
    for (const critter of this.critters) {
      const ahead = critter.x + critter.scale.x * 5;
      if (this.blocks(ahead, critter.y) || ahead < 40 || ahead > SCREEN.width - 40) critter.scale.x *= -1;
      critter.x += critter.scale.x * critterSpeed * seconds;
    }
    for (const [i, mote] of this.#motes.entries()) {
      mote.x = (mote.x + (9 + 8 * Math.sin(mote.y / 9 + i)) * seconds) % SCREEN.width;
      mote.y = (mote.y + (6 + (i % 7)) * seconds) % SCREEN.height;
    }
  }
}
