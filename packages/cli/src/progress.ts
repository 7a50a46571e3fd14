import type { Progress } from "@loadout/manager";

const WIDTH = 30;
/** Work that ends sooner shows no bar. */
const DELAY_MS = 200;
const REDRAW_MS = 80;

/** Runs work with a progress bar, if standard error is a terminal. */
export async function withProgress<T>(
  title: string,
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  let drawn = false;
  let nextDraw = performance.now() + DELAY_MS;
  try {
    return await work(({ loaded, total }) => {
      if (!stderr.isTTY || !total || performance.now() < nextDraw) return;
      // A line that wraps cannot be drawn over.
      const width = Math.max(0, Math.min(WIDTH, (stderr.columns || 80) - `${title} [] 100% `.length));
      const bar = "#".repeat(Math.floor((width * loaded) / total)).padEnd(width, "-");
      stderr.write(`\r${title} [${bar}] ${Math.floor((100 * loaded) / total)}%`);
      drawn = true;
      nextDraw = performance.now() + REDRAW_MS;
    });
  } finally {
    if (drawn) stderr.write("\r\x1b[K");
  }
}

/** Runs work that Ctrl+C cancels, so that it can remove its partial files. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => {
    process.exitCode = name === "SIGINT" ? 130 : 143;
    stop.abort(new Error("interrupted."));
  };
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    return await work(stop.signal);
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
