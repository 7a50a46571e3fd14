import { decodeImage } from "@loadout/resource";
import { override } from "./override.ts";
import { claim } from "./sites.ts";
import { blobOf } from "./urls.ts";

/** The members that PixiJS's messages to its workers have. */
interface Job {
  readonly id?: unknown;
  readonly uuid?: number;
  readonly data?: [url: string, alphaMode?: string];
  readonly url?: unknown;
}

/** A worker's requests are out of the page's reach, but the message that names the file is not. */
export function hookWorkers(): void {
  const { postMessage } = Worker.prototype;
  override(Worker.prototype, {
    postMessage(...args: [Job | undefined]) {
      const [job] = args;
      // PixiJS 7 and 8 have each picture fetched and decoded by a worker. The page does that job in its place.
      const claimed = job?.id === "loadImageBitmap" && claim(job.data?.[0]);
      if (!claimed) {
        if (typeof job?.url === "string") claim(job.url)?.missed("by a worker");
        return postMessage.apply(this, args);
      }
      const reply = (result: object): unknown =>
        this.dispatchEvent(new MessageEvent("message", { data: { ...job, ...result } }));
      const options = job.data![1] === "premultiplied-alpha" ? ({ premultiplyAlpha: "none" } as const) : {};
      void claimed.read().then((file) => {
        if (!file) return postMessage.apply(this, args);
        return (
          decodeImage({ bytes: file.bytes, checkSize() {} }, options)
            // The browser has the last word on the game's own pictures.
            .catch(() => createImageBitmap(blobOf(file), options))
            .then(
              (data) => reply({ data }),
              (error) => reply({ error }),
            )
        );
      });
    },
  });
}
