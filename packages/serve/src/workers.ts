import { urlOf } from "./elements.ts";
import { override } from "./override.ts";
import { claim } from "./sites.ts";

/** A worker's requests are out of the page's reach, but the message that names the file is not. */
export function hookWorkers(): void {
  const { postMessage } = Worker.prototype;
  override(Worker.prototype, {
    postMessage(...args: [{ id?: unknown; data?: unknown[]; url?: unknown } | undefined]) {
      const [message] = args;
      // PixiJS 7 and 8 send each picture's URL to a worker that has no other job until it replies.
      const claimed = message?.id === "loadImageBitmap" && claim(message.data?.[0]);
      if (!claimed) {
        if (typeof message?.url === "string") claim(message.url)?.missed("by a worker");
        return postMessage.apply(this, args);
      }
      void claimed.read().then((file) => {
        const url = file ? urlOf(file) : claimed.url;
        this.addEventListener("message", () => URL.revokeObjectURL(url), { once: true });
        postMessage.call(this, { ...message, data: [url, ...message.data!.slice(1)] });
      });
    },
  });
}
