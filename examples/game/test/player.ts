import { readFileSync } from "node:fs";

/** Runs in the page before the game: takes the PixiJS application as its devtools do, stops its clock, and taps the audio. */
function watch() {
  globalThis.__PIXI_APP_INIT__ = (app) => {
    globalThis.app = app;
    app.ticker.autoStart = false;
    app.ticker.stop();
  };
  /** Plays 40 ms. Drawing without a GPU would take most of the time, so it happens only when a test looks. */
  globalThis.step = ({ draw = false } = {}) => {
    if (!draw) app.renderer.render = () => {};
    app.ticker.update(app.ticker.lastTime + 40);
    delete app.renderer.render;
  };
  globalThis.key = (code, down) =>
    document.body.dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { code, bubbles: true }));
  globalThis.hero = () => app.stage.getChildByLabel("hero", true);
  globalThis.played = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    played.push(Math.round(this.buffer.duration * 1000));
    start.apply(this, args);
  };
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      globalThis.speakers ??= new AnalyserNode(this.context, { fftSize: 16384, smoothingTimeConstant: 0 });
      connect.call(this, speakers);
    }
    return connect.call(this, target);
  };
}

/** Waits until the game has loaded, and plays its first frame. */
export async function started(page) {
  await page.waitForSelector("#loading", { state: "hidden" });
  await page.waitForSelector("loadout-inspector", { state: "attached" });
  await page.evaluate(() => step());
}

/** Opens the game in a new tab of a context. `page.errors` collects what went wrong. */
export async function openGame(context, url) {
  const page = await context.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error));
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  await page.addInitScript(watch);
  await page.goto(url);
  await started(page);
  return page;
}

/** The commonest colour in a cell of the map, which a passing petal does not change. */
export function colourAt(page, column, row) {
  return page.evaluate(
    ([x, y]) => {
      step({ draw: true });
      const context = new OffscreenCanvas(16, 16).getContext("2d");
      context.drawImage(app.canvas, -x * 16, -y * 16);
      const counts = new Map();
      const { data } = context.getImageData(0, 0, 16, 16);
      for (let i = 0; i < data.length; i += 4) {
        const colour = `#${((1 << 24) | (data[i] << 16) | (data[i + 1] << 8) | data[i + 2]).toString(16).slice(1)}`;
        counts.set(colour, (counts.get(colour) ?? 0) + 1);
      }
      return [...counts].sort((a, b) => b[1] - a[1])[0][0];
    },
    [column, row],
  );
}

/** The loudest part of what is playing between two frequencies, in decibels. */
export function loudness(page, low, high) {
  return page.evaluate(
    (band) => {
      const bins = new Float32Array(speakers.frequencyBinCount);
      speakers.getFloatFrequencyData(bins);
      const [from, to] = band.map((hertz) => (hertz / speakers.context.sampleRate) * speakers.fftSize);
      return Math.max(...bins.slice(from, to));
    },
    [low, high],
  );
}

/** Drops a file on the page. */
export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

export const mapOf = (area) =>
  readFileSync(new URL(`../assets/base/${area}/map.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n");

/** Presses arrow keys until the hero is in a cell, or for a cell past the edge, in the next area. */
export function walkTo(page, area, goal) {
  const map = mapOf(area);
  const towards = { [goal]: goal };
  const queue = [goal];
  for (const [x, y] of queue) {
    for (const [dx, dy] of [1, -1].flatMap((step) => [0, 1].map((axis) => (axis ? [0, step] : [step, 0])))) {
      const cell = [x + dx, y + dy];
      if (towards[cell] || /[#~oA-Z]/.test(map[cell[1]]?.[cell[0]] ?? "#")) continue;
      towards[cell] = [x, y];
      queue.push(cell);
    }
  }
  return page.evaluate(
    async ([towards, goal]) => {
      const title = () => document.querySelector("#place").textContent;
      const steer = (dx, dy) => {
        key("ArrowLeft", dx < -4);
        key("ArrowRight", dx > 4);
        key("ArrowUp", dy < -4);
        key("ArrowDown", dy > 4);
      };
      let frames = 0;
      const nextFrame = async () => {
        while (!document.querySelector("#loading").hidden)
          await new Promise((resolve) => setTimeout(resolve, 5));
        step();
      };
      for (const from = title(); title() === from; await nextFrame()) {
        const { x, y } = hero();
        const cell = [Math.floor(x / 16), Math.floor((y - 1) / 16)];
        // Coming in from the south, the hero starts just below the last row.
        const next = towards[cell] ?? [cell[0], 12];
        const [dx, dy] = [next[0] * 16 + 8 - x, next[1] * 16 + 10 - y];
        if (++frames > 1500) throw new Error(`stuck at ${cell} in ${from}, on the way to ${goal}`);
        if (goal[0] >= 0 && goal[0] < 20 && goal[1] >= 0 && goal[1] < 13) {
          if (`${cell}` === `${goal}` && Math.hypot(dx, dy) < 7) break;
          steer(dx, dy);
        } else steer(dx, `${cell}` === `${goal}` ? Math.sign(goal[1]) * 5 : dy);
      }
      steer(0, 0);
    },
    [towards, goal],
  );
}
