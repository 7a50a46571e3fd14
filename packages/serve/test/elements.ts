import { expect, test } from "vitest";

/** `<img>`, `<audio>`, `<video>` and `FontFace`, side by side with nginx. */
export function testElements(site) {
  test("<img>: src, complete, decode and events", async () => {
    const seen = await site.compare(async (prefix) => {
      const show = async (name, set = (image, url) => (image.src = url)) => {
        const image = new Image();
        set(image, prefix + name);
        const early = [image.complete, image.src.replace(prefix, "")];
        const decoded = image.decode().then(
          () => "decoded",
          ({ name }) => name,
        );
        const outcome = await event(image, "load", "error");
        return [
          outcome === "load" && look(image),
          await decoded,
          early,
          image.complete,
          image.src.replace(prefix, ""),
        ];
      };
      return Promise.all([
        show("hero.png?1"),
        show("hero.png?2", (image, url) => image.setAttribute("src", url)),
        show("large.png"),
        show("logo.svg#part"),
        show("notes.txt"),
        // The last address wins, whichever comes first.
        show("hero.png?3", (image, url) => [(image.src = `${prefix}large.png`), (image.src = url)]),
        show("hero.png?4", (image, url) => [(image.src = "real/large.png?4"), (image.src = url)]),
      ]);
    });
    expect(seen.map(([picture]) => Number.parseInt(picture, 10) || picture)).toEqual([
      8,
      8,
      200,
      6,
      false,
      8,
      8,
    ]);
  });

  test("<video>, <source> and new Audio: playing at once, seeking, and changing one's mind", async () => {
    const seen = await site.compare(async (prefix) => {
      const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
      const video = make("video", { src: `${prefix}intro.webm`, playbackRate: 2 });
      const playing = video.play();
      const early = video.paused;
      await playing;
      video.currentTime = 0.5;
      await event(video, "seeked");
      const first = [
        early,
        video.videoWidth,
        video.duration,
        video.playbackRate,
        video.src.replace(prefix, ""),
      ];
      video.src = `${prefix}step.wav`;
      await video.play();

      const outer = make("video");
      const source = make("source", { src: `${prefix}intro.webm` });
      outer.append(source);
      const bySource = await Promise.race([event(outer, "canplay"), event(source, "error")]);

      const audio = new Audio(`${prefix}step.wav`);
      audio.play().catch(() => {});
      audio.pause();
      const dropped = new Audio(`${prefix}step.wav`);
      dropped.removeAttribute("src");
      dropped.load();
      await event(audio, "canplaythrough");
      return [first, video.duration, bySource, audio.paused, audio instanceof Audio, dropped.src];
    });
    expect(seen.slice(1)).toEqual([0.2, "canplay", true, true, ""]);
  });

  test("FontFace: added before or after it loads, and taken out again", async () => {
    const seen = await site.compare(async (prefix) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      const isBox = (family) =>
        Math.round(Object.assign(context, { font: `10px ${family}` }).measureText("A").width) === 20;
      const [one, two] = ["One", "Two"].map((name) => prefix[0] + name);
      const first = new FontFace(one, `url("${prefix}box.otf") format("opentype")`);
      const loaded = (await first.load()) === first;
      document.fonts.add(first);
      const atOnce = isBox(one);
      const second = new FontFace(two, `local(Nothing), url(${prefix}box.otf?v=2)`);
      document.fonts.add(second);
      await document.fonts.load(`10px ${two}`);
      await document.fonts.ready;
      const had = document.fonts.has(first);
      return [
        loaded,
        atOnce,
        isBox(two),
        (await second.loaded).status,
        had,
        document.fonts.delete(first),
        !document.fonts.has(first),
      ];
    });
    expect(seen).toEqual([true, true, true, "loaded", true, true, true]);
  });
}
