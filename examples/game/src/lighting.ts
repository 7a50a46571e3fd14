import { type Application, Container, RenderTexture, Sprite, type Texture } from "pixi.js";
import { SCREEN } from "./scene.ts";

/** A pool of light. `width` and `height` scale the glow image. */
export interface Light {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height?: number;
}

/** Lays a shade over the stage, and gives a function that paints it with the daylight and the lights. */
export function addLighting(app: Application, glow: Texture): (daylight: string, lights: Light[]) => void {
  const target = RenderTexture.create(SCREEN);
  const container = new Container();
  app.stage.addChild(new Sprite({ texture: target, blendMode: "multiply", zIndex: 1 }));

  return (daylight, lights) => {
    while (container.children.length < lights.length) {
      container.addChild(new Sprite({ texture: glow, anchor: 0.5, blendMode: "screen", tint: "#fff0c0" }));
    }
    for (const [i, sprite] of container.children.entries()) {
      const { x = 0, y = 0, width = 0, height = width } = lights[i] ?? {};
      sprite.position.set(Math.round(x), Math.round(y) - 8);
      sprite.scale.set(width, height);
    }
    app.renderer.render({ container, target, clearColor: daylight });
  };
}
