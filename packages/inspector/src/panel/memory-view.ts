import type { Stats } from "@loadout/manager";
import { element } from "@loadout/ui";
import { formatBytes, formatCount } from "./cells.ts";

const SAMPLES = 240;
const [WITHIN, OVER, BUDGET] = ["#5fd4b0", "#ff7b84", "#f0b858"];

/** The memory in use over the last minute, against the budget. */
export class MemoryView {
  readonly #used = element("strong");
  readonly #budget = element("span", { class: "dim" });
  readonly #counts = element("p", { class: "dim" });
  readonly #canvas = element("canvas", { role: "img", "aria-label": "Memory over the last minute" });
  readonly root = element(
    "section",
    { class: "memory" },
    element("div", { class: "title" }, element("h2", {}, "Memory"), this.#used, this.#budget),
    this.#canvas,
    this.#counts,
  );
  readonly #history: number[] = [];

  record({ used }: Stats): void {
    if (this.#history.push(used) > SAMPLES) this.#history.shift();
  }

  draw({ used, budget, hits, misses, evictions }: Stats): void {
    const colour = used > budget ? OVER : WITHIN;
    this.#used.textContent = formatBytes(used);
    this.#used.style.color = colour;
    this.#budget.textContent = `of ${formatBytes(budget)}`;
    const counts = Object.entries({ hits, misses, evictions });
    this.#counts.textContent = counts.map(([name, count]) => `${formatCount(count)} ${name}`).join(" · ");

    const canvas = this.#canvas;
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
    const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
    const top = 1.15 * Math.max(1, Number.isFinite(budget) ? budget : 0, ...this.#history);
    const heightOf = (bytes: number): number => (height - devicePixelRatio) * (1 - bytes / top);
    // The first samples are spread out, so that a young plot is not a sliver.
    const step = width / Math.max(this.#history.length - 1, 1);
    const line = new Path2D();
    for (const [i, bytes] of this.#history.entries()) line.lineTo(i * step, heightOf(bytes));

    const pen = canvas.getContext("2d")!;
    pen.lineWidth = 1.5 * devicePixelRatio;
    pen.lineJoin = "round";
    pen.strokeStyle = colour;
    pen.stroke(line);
    line.lineTo(width, height);
    line.lineTo(0, height);
    pen.fillStyle = `${colour}2e`;
    pen.fill(line);
    pen.fillStyle = BUDGET;
    const dash = 4 * devicePixelRatio;
    for (let x = 0; x < width; x += 2 * dash)
      pen.fillRect(x, Math.round(heightOf(budget)), dash, devicePixelRatio);
  }
}
