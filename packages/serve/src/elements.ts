import { override, shadow } from "./override.ts";
import { type Claim, claim } from "./sites.ts";
import { urlOf } from "./urls.ts";

/** An `<img>`, `<audio>`, `<video>` or `<source>`. Each has only some of these members. */
type Sourced = HTMLImageElement & HTMLMediaElement;

/** What an element was asked to show, and how to take that back. */
const requests = new WeakMap<Element, { readonly url: string; end(): void }>();
const revoker = new FinalizationRegistry<string>((url) => URL.revokeObjectURL(url));

function forget(element: Element): void {
  requests.get(element)?.end();
  requests.delete(element);
}

/** Starts to answer if the URL is ours, and says whether it was. */
function intercept(element: Sourced, url: string): boolean {
  forget(element);
  const claimed = claim(url);
  if (claimed) answer(element, url, claimed);
  return !!claimed;
}

function answer(element: Sourced, asked: string, claimed: Claim): void {
  const { setAttribute, removeAttribute } = Element.prototype;
  const isSource = element.localName === "source";
  // What it was playing or loading before must stop now. A picture that is there stays until the next one is.
  if (element.hasAttribute("src") && !element.complete) {
    removeAttribute.call(element, "src");
    element.load?.();
  }
  // A <source> with no address yet reports an error.
  const silence = (event: Event): void => event.stopImmediatePropagation();
  if (isSource) element.addEventListener("error", silence, true);

  // A fragment may choose a part of an SVG picture, or the time at which a video starts.
  const fragment = asked.replace(/[^#]*/, "");
  let url = "";
  let wantsToPlay = false;
  const request = {
    url: claimed.url + fragment,
    end() {
      stopWaiting();
      if (url.startsWith("blob")) URL.revokeObjectURL(url);
    },
  };
  const arrived = claimed.read().then((file) => {
    if (isSource) setTimeout(() => element.removeEventListener("error", silence, true));
    if (requests.get(element) !== request) return;
    stopWaiting();
    if (file) url = urlOf(file);
    if (url.startsWith("blob")) revoker.register(element, url);
    const { playbackRate } = element;
    setAttribute.call(element, "src", file ? url + fragment : asked);
    if (playbackRate) element.playbackRate = playbackRate;
    // A media element that has run out of sources goes on when one is added.
    if (isSource) element.parentNode?.append(element);
  });
  const stopWaiting = shadow(
    element,
    element.localName === "img"
      ? { complete: false, decode: () => arrived.then(() => element.decode()) }
      : {
          get paused() {
            return !wantsToPlay;
          },
          play() {
            wantsToPlay = true;
            return arrived.then(() => (wantsToPlay ? element.play() : undefined));
          },
          pause() {
            wantsToPlay = false;
          },
        },
  );
  requests.set(element, request);
}

export function hookElements(): void {
  for (const { prototype } of [HTMLImageElement, HTMLMediaElement, HTMLSourceElement]) {
    const { get, set } = Object.getOwnPropertyDescriptor(prototype, "src")!;
    const { setAttribute, removeAttribute } = prototype;
    override(prototype as Sourced, {
      get src(): string {
        return requests.get(this)?.url ?? get!.call(this);
      },
      set src(url) {
        if (!intercept(this, `${url}`)) set!.call(this, url);
      },
      setAttribute(name, value) {
        if (name !== "src" || !intercept(this, `${value}`)) setAttribute.call(this, name, value);
      },
      removeAttribute(name) {
        if (name === "src") forget(this);
        removeAttribute.call(this, name);
      },
    });
  }
  override(globalThis, {
    Audio: new Proxy(Audio, {
      construct(Native, [url], subclass) {
        const audio = Reflect.construct(Native, [], subclass);
        if (url !== undefined) audio.src = url;
        return audio;
      },
    }),
  });
}
